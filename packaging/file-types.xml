<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-rle">
    <comment>Life pattern (RLE)</comment>
    <icon name="hashland"/>
    <glob pattern="*.rle"/>
    <glob pattern="*.rle.gz"/>
  </mime-type>
  <mime-type type="application/x-life-macrocell">
    <comment>Life pattern (macrocell)</comment>
    <icon name="hashland"/>
    <glob pattern="*.mc"/>
    <glob pattern="*.mc.gz"/>
    <magic><match type="string" offset="0" value="[M2]"/></magic>
  </mime-type>
  <mime-type type="application/x-life-pattern">
    <comment>Life pattern</comment>
    <icon name="hashland"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.mcl"/>
    <glob pattern="*.gol"/>
  </mime-type>
  <mime-type type="application/x-hashland-replay">
    <comment>Recorded game of Hashland</comment>
    <icon name="hashland"/>
    <glob pattern="*.replay"/>
  </mime-type>
</mime-info>
