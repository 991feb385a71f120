<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-epidesk">
    <comment>EpiDesk project</comment>
    <icon name="epidesk"/>
    <glob pattern="*.epidesk"/>
  </mime-type>
</mime-info>
