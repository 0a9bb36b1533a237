<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-shakedown-recording">
    <comment>Shakedown recording</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="shakedown"/>
    <glob pattern="*.shake"/>
  </mime-type>
</mime-info>
