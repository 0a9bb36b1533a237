name: Physics
on: [push, pull_request]

jobs:
  check:
    # A runner with Shakedown installed. On Debian 12: sudo apt-get install ./shakedown_*.deb
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v4
      - run: shakedown check scene.yaml --junit checks.xml
      - run: shakedown export scene.yaml --check
