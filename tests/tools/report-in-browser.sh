#!/usr/bin/env bash
# Opens a report in Chromium, works its controls, and checks that a hostile name stays text.
# usage: report-in-browser.sh NESTRAY CHROMIUM [SCREENSHOT.png]
set -euo pipefail
nestray=$1 chromium=$2 screenshot=${3:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

name='<img src=x onerror=alert(1)>'
scene() {
  echo "Settings { size 160 120 }  PerspectiveCamera { center 0 2 8  lookAt 0 1 0 }  Plane { }
        PointLight { position 4 8 6 }  Sphere ball { center -1.2 1 0 }  Torus ring { center 1.2 $1 0 }"
}
scene 0.25 | tee 0-unchanged.txt >"$name.txt"
"$nestray" test . --update
scene 0.6 >"$name.txt"
"$nestray" test . --report report.html && exit 1

browse() {
  "$chromium" --headless --no-sandbox --disable-gpu --disable-background-networking \
    --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$work/profile" "$@" 2>browser.log
}

{
  echo '<!doctype html><script>let alerts = 0; window.alert = () => alerts++;</script>'
  cat report.html - <<'PROBE'
<script>
  window.onload = () => {
    const find = (selector) => document.querySelector(selector);
    const style = (selector) => getComputedStyle(find(selector));
    const set = (selector, property, value, event) => {
      find(selector)[property] = value;
      find(selector).dispatchEvent(new Event(event));
    };
    const facts = [alerts, find('h2').textContent.endsWith('<img src=x onerror=alert(1)>')];
    facts.push([...document.images].filter((image) => image.naturalWidth === 160).length);
    facts.push(document.images.length);
    set('.slider', 'value', 20, 'input');
    facts.push(style('.overlay .result').clipPath);
    set('.zoom', 'value', 4, 'change');
    facts.push(find('.overlay').offsetWidth, style('.overlay img').imageRendering);
    set('.blink', 'checked', true, 'change');
    facts.push(style('.overlay .result').animationName);
    document.title = facts.join('|');
  };
</script>
PROBE
} >probed.html

browse --dump-dom "file://$work/probed.html" | grep -o '<title>.*</title>' | tee facts
grep -qF '0|true|6|6|inset(0px 0px 0px 20%)|640|pixelated|blink' facts
grep -q 'pixels on /ring' report.html
if [[ -n $screenshot ]]; then
  browse --window-size=1100,1000 --screenshot="$screenshot" "file://$work/report.html"
fi
