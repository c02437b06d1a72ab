<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/">
  <channel>
    <title>Fictional Wire</title>
    <item>
      <title>Marsh opens bridge &amp; café</title>
      <guid isPermaLink="false">urn:wire:bridge</guid>
      <link>https://wire.example/bridge</link>
      <pubDate>Thu, 01 May 2031 05:00:00 EDT</pubDate>
      <description><![CDATA[<p>Mayor Helen Marsh opened a bridge.</p><p>It took four years.</p> <a href="/bridge">Continue reading...</a>]]></description>
      <media:group>
        <media:content url="https://wire.example/small.jpg" width="100"/>
        <media:content url="https://wire.example/ferry.jpg" width="2000"/>
        <media:title>A title that is the photo's and not the story's</media:title>
        <media:description>A ferry passes the bridge. (Photo by Ann Lee/Wire)</media:description>
      </media:group>
    </item>
  </channel>
</rss>
