<NewsML Version="1.2"><NewsItem>
  <Identification><NewsIdentifier><PublicIdentifier>urn:wire:bridge</PublicIdentifier></NewsIdentifier></Identification>
  <NewsManagement><FirstCreated>20310501T090000Z</FirstCreated><Status FormalName="Usable"/></NewsManagement>
  <NewsComponent>
    <NewsLines><HeadLine>Marsh opens bridge &amp; café</HeadLine></NewsLines>
    <NewsComponent><ContentItem><MediaType FormalName="Text"/>
      <DataContent><p>Mayor Helen Marsh opened a bridge.</p><p>It took four years.</p></DataContent>
    </ContentItem></NewsComponent>
    <NewsComponent>
      <NewsComponent><Role FormalName="Caption"/><ContentItem><MediaType FormalName="Text"/>
        <DataContent>A ferry passes the bridge. Photo: Ann Lee/Wire</DataContent>
      </ContentItem></NewsComponent>
      <NewsComponent><Role FormalName="Thumbnail"/><ContentItem Href="small.jpg"><MediaType FormalName="Photo"/>
        <Characteristics><Property FormalName="Width" Value="100"/></Characteristics>
      </ContentItem></NewsComponent>
      <NewsComponent><Role FormalName="HighDef"/>
        <ContentItem Href="https://wire.example/ferry.jpg"><MediaType FormalName="Photo"/></ContentItem>
      </NewsComponent>
    </NewsComponent>
  </NewsComponent>
</NewsItem></NewsML>
