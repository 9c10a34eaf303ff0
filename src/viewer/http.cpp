#include "viewer/http.h"

#include <fmt/format.h>
#include <httplib.h>

#include <random>

namespace nr {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kForbidden = 403;

/// 128 bits from the system's own source.
std::string new_token() {
  std::random_device source("/dev/urandom");
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// It takes as long wherever they differ.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  int difference = text.size() < secret.size() ? 1 : 0;
  for (std::size_t i = 0; i < std::min(text.size(), secret.size()); ++i) {
    difference |= text[i] ^ secret[i];
  }
  return difference == 0;
}

/// A foreign Host is a name that was made to point here, and a foreign Origin another site's page.
bool is_own_page(const httplib::Request& request, int port) {
  const std::string host = request.get_header_value("Host");
  const bool is_own_host =
      host == fmt::format("{}:{}", kLoopback, port) || host == fmt::format("localhost:{}", port);
  return is_own_host && request.get_header_value_count("Host") == 1 &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

void configure(httplib::Server& server) {
  constexpr std::size_t kThreads = 16;  // A browser keeps six connections open, each on a thread.
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  // The library's own options would let another process share the port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(0);
  server.set_keep_alive_max_count(1000);
  server.set_keep_alive_timeout(2);
  server.set_read_timeout(2);
  server.set_default_headers(
      {{"Cache-Control", "no-store"},
       {"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "no-referrer"},
       {"X-Content-Type-Options", "nosniff"}});
}

}  // namespace

void nestray_serve_http(const Site& site) {
  int port = site.port;
  httplib::Server server;
  configure(server);
  if (port == 0) {
    port = server.bind_to_any_port(kLoopback);
  } else if (!server.bind_to_port(kLoopback, port)) {
    return site.on_fault(
        fmt::format("cannot listen on port {}; leave out --port, and a free one is taken", port));
  }
  if (port < 0) {
    return site.on_fault(fmt::format("cannot listen on {}", kLoopback));
  }
  const std::string prefix = "/" + new_token() + "/";
  // Before routing, so that no body is ever read, and no path meets a regular expression.
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    const bool is_plain = request.method == "GET" && !request.has_header("Range");
    const bool is_let_in =
        is_plain && starts_with_secret(request.path, prefix) && is_own_page(request, port);
    const Answer answer =
        is_let_in
            ? site.answer(std::string_view(request.path).substr(prefix.size()), request.params)
            : Answer{.status = kForbidden, .body = "open the address that nestray view printed"};
    response.status = answer.status;
    response.set_content(answer.body, std::string(answer.type));
    return httplib::Server::HandlerResponse::Handled;
  });
  site.on_listening(fmt::format("http://{}:{}{}", kLoopback, port, prefix));
  server.listen_after_bind();
}

}  // namespace nr
