<feed xmlns="http://www.w3.org/2005/Atom"><title>Fictional Wire</title>
  <entry>
    <id>urn:wire:bridge</id><published>2031-05-01T09:00:00Z</published>
    <title type="html">Marsh opens bridge &amp;amp; caf&amp;eacute;</title>
    <link href="https://wire.example/bridge"/>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
      <figure><img src="ferry.jpg"/><figcaption>A ferry passes the bridge. Credit: Ann Lee/Wire</figcaption></figure>
      <p>Mayor Helen Marsh opened a bridge.</p><p>It took four years.</p><img src="count.png" width="1"/>
    </div></content>
  </entry>
</feed>
