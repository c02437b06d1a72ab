<?xml version="1.0" encoding="UTF-8"?>
<nar:newsItem xmlns:nar="http://iptc.org/std/nar/2006-10-01/" guid="urn:wire:bridge" xml:lang="en">
  <nar:itemMeta>
    <nar:itemClass qcode="ninat:text"/>
    <nar:versionCreated>2031-05-01T11:00:00+01:00</nar:versionCreated>
    <nar:firstCreated>2031-05-01T09:00:00Z</nar:firstCreated>
    <nar:pubStatus qcode="stat:usable"/>
  </nar:itemMeta>
  <nar:contentMeta><nar:headline>Marsh opens bridge &amp; café</nar:headline></nar:contentMeta>
  <nar:contentSet><nar:inlineXML contenttype="application/xhtml+xml">
    <html xmlns="http://www.w3.org/1999/xhtml"><body><header><h1>Marsh</h1></header>
      <p>Mayor <b>Helen Marsh</b> opened
        a bridge.</p><p>It took four years.</p></body></html>
  </nar:inlineXML></nar:contentSet>
</nar:newsItem>
