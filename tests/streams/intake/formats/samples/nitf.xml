<?xml version="1.0"?>
<!DOCTYPE nitf SYSTEM "nitf.dtd">
<nitf>
  <head><docdata><doc-id id-string="urn:wire:bridge"/><date.issue norm="20310501T100000+0100"/></docdata></head>
  <body>
    <body.head><hedline><hl1>Marsh opens bridge &amp; café</hl1></hedline><byline>By Tom Reed</byline></body.head>
    <body.content>
      <media media-type="image">
        <media-reference mime-type="image/jpeg" source="https://wire.example/ferry.jpg"/>
        <media-caption>A ferry passes the bridge.</media-caption><media-producer>Ann Lee/Wire</media-producer>
      </media>
      <p>Mayor <person>Helen Marsh</person> opened a bridge.</p><p>It took four years.</p>
    </body.content>
  </body>
</nitf>
