<newsMessage xmlns="http://iptc.org/std/nar/2006-10-01/"><itemSet>
  <packageItem guid="urn:wire:package">
    <contentMeta><headline>The bridge</headline></contentMeta>
    <groupSet root="main"><group id="main">
      <itemRef residref="urn:wire:bridge"><itemClass qcode="ninat:text"/></itemRef>
      <itemRef residref="urn:wire:picture"><itemClass qcode="ninat:picture"/></itemRef>
    </group></groupSet>
  </packageItem>
</itemSet></newsMessage>
