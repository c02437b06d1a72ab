<newsItem xmlns="http://iptc.org/std/nar/2006-10-01/" guid="urn:wire:picture">
  <itemMeta>
    <itemClass qcode="icls:picture"/>
    <versionCreated>2031-05-01T09:30:00Z</versionCreated>
    <pubStatus qcode="stat:usable"/>
  </itemMeta>
  <contentMeta>
    <located><name>The editing desk</name></located>
    <description role="drol:caption">A ferry passes the bridge. (Photo by Ann Lee/Wire)</description>
  </contentMeta>
  <contentSet>
    <remoteContent href="https://wire.example/small.jpg" width="100" contenttype="image/jpeg"/>
    <remoteContent href="https://wire.example/ferry.jpg" width="2000" contenttype="image/jpeg"/>
  </contentSet>
</newsItem>
