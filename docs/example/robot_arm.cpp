// Builds scenes/robot-arm.txt in code, and draws the very same picture.

#include <nestray/nestray.h>

#include <iostream>

using namespace nestray;

Material paint(Color diffuse, double shine, double exponent) {
  return Phong{.diffuse = diffuse, .specular = {shine, shine, shine}, .exponent = exponent};
}

struct Paints {
  Material orange = paint({0.85, 0.25, 0.02}, 0.3, 50);
  Material iron = paint({0.05, 0.055, 0.065}, 0.3, 40);
  Material steel = paint({0.6, 0.6, 0.62}, 0.5, 80);
};

Group studio() {
  Transform sun;
  sun.rotate_y(-40).rotate_x(40).add(DirectionalLight{.color = {1.02, 0.936, 0.816}, .spread = 6});
  return Group()
      .add(Background{Color{0.62, 0.66, 0.72}, Color{0.13, 0.14, 0.17}})
      .add(sun)
      .add(DirectionalLight{.direction = {-1, -0.45, -0.7}, .color = {0.2, 0.22, 0.27}})
      .add(Node(Plane{}, "floor"), Phong{.diffuse = {0.6, 0.6, 0.6}});
}

Group link(double length, double width, const Paints& paints) {
  const auto pin = [&](double half_length, double radius) {
    return Cylinder{{0, 0, -half_length * width}, {0, 0, half_length * width}, radius * width};
  };
  return Group("link")
      .add(Cone{.top = {0, length, 0}, .radius = width, .top_radius = 0.75 * width}, paints.orange)
      .add(pin(1.3, 1.35), paints.iron)
      .add(pin(1.5, 0.55), paints.steel);
}

Group arm(const Paints& paints) {
  // It has no material, so it takes the one that it is added with.
  Group finger("finger");
  finger.add(Capsule{{0.08, 0.1, 0}, {0.19, 0.26, 0}, 0.035});
  finger.add(Capsule{{0.19, 0.26, 0}, {0.1, 0.46, 0}, 0.03});

  Transform hand("hand");
  hand.translate({0, 1.2, 0});
  hand.add(Cylinder{.top = {0, 0.12, 0}, .radius = 0.16}, paints.iron);
  hand.add(finger, paints.steel).add(Transform().rotate_y(180).add(finger), paints.steel);

  Transform upper("upper_arm");
  upper.translate({0, 1.5, 0}).rotate_z(-105).add(link(1.2, 0.15, paints)).add(hand);
  Transform lower("lower_arm");
  lower.translate({0, 0.6, 0}).rotate_z(20).add(link(1.5, 0.2, paints)).add(upper);
  Transform base("base");
  base.rotate_y(25).add(Cone{{0, 0.12, 0}, {0, 0.45, 0}, 0.52, 0.32}, paints.orange).add(lower);

  return Group().add(Cylinder{.top = {0, 0.12, 0}, .radius = 0.7}, paints.iron).add(base);
}

int main() {
  try {
    Group root;
    root.add(studio()).add(arm(Paints()));
    root.add(PerspectiveCamera{.center = {2.2, 3, 7}, .look_at = {0.25, 1.08, 0}, .angle = 26});
    const Scene scene(root, Encoding::Srgb);

    const Placement hand = scene.find("hand");
    std::cout << hand.path << " is at a height of " << hand.world_from_local[7] << "\n";
    if (const std::optional<Hit> hit = scene.cast({0.2, 9, -0.1}, {0, -1, 0})) {
      std::cout << "a drop would land on " << hit->path << "\n";
    }
    scene.render({.size = Size{400, 400}}).save("robot-arm.png");
  } catch (const Error& error) {
    std::cerr << error.what() << "\n";
    return 2;
  }
}
