<?xml version="1.0" encoding="UTF-8"?>
<?xml-stylesheet type="text/css" href="../css/tei.css"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="eng000000" xml:lang="en">
  <teiHeader>
    <fileDesc>
      <titleStmt>
        <title type="main">The Last Ferry</title>
        <title type="sub">A Comedy in Two Acts</title>
        <author><persName><forename>No</forename><surname>One</surname></persName></author>
      </titleStmt>
      <publicationStmt><publisher xml:id="press">A Press</publisher></publicationStmt>
      <sourceDesc><bibl>Written for these tests.</bibl></sourceDesc>
    </fileDesc>
    <profileDesc>
      <particDesc>
        <listPerson>
          <person xml:id="carne" sex="MALE">
            <persName>Lord Carne</persName>
            <persName xml:lang="de">Graf Carne</persName>
          </person>
          <person xml:id="lady_carne" sex="FEMALE"><persName>Lady Carne</persName></person>
          <person xml:id="edith" sex="FEMALE">
            <persName><forename>Edith</forename> <surname>Carne</surname></persName>
            <persName type="variant">Edie</persName>
          </person>
          <person xml:id="old_brock" sex="MALE"><persName>Old Brock</persName></person>
          <person xml:id="young_brock" sex="MALE"><persName>Young Brock</persName></person>
          <person xml:id="servant_1" sex="MALE"><persName>Servant</persName></person>
          <person xml:id="servant_2" sex="FEMALE"><persName>Servant</persName></person>
          <personGrp xml:id="watch" sex="MALE"><name>The Watch</name></personGrp>
          <listRelation type="personal">
            <relation name="parent_of" active="#carne #lady_carne" passive="#edith"/>
          </listRelation>
        </listPerson>
      </particDesc>
    </profileDesc>
  </teiHeader>
  <standOff>
    <listEvent><event type="print" when="1890"><desc>First printed by Hob and Sons.</desc></event></listEvent>
  </standOff>
  <text>
    <front>
      <div type="Dramatis_Personae">
        <castList>
          <head>Persons.</head>
          <castItem><role>Lord Carne.</role></castItem>
          <castGroup>
            <castItem>Old Brock,</castItem>
            <castItem>Young Brock,</castItem>
            <roleDesc>ferrymen.</roleDesc>
          </castGroup>
        </castList>
      </div>
      <set><p>The scene is a river bank in Devon.</p></set>
    </front>
    <body>
      <div type="act">
        <head>Act I.</head>
        <div type="scene">
          <head>Scene 1.</head>
          <stage>Enter Lord Carne, Lady Carne and a Servant.</stage>
          <sp who="#carne">
            <speaker>CARNE.</speaker>
            <lg>
              <l n="1">I told you, madam, that the tide would turn,</l>
              <l n="2" part="I">And now my daughter's gone.</l>
            </lg>
          </sp>
          <sp who="#lady_carne">
            <speaker>LADY C.</speaker>
            <stage>(aside.)</stage>
            <l n="2" part="F">And I am glad.</l>
            <pb n="4"/>
            <stage>Aloud.</stage>
            <l n="3">Our Edith is a <emph>prudent</emph> girl, my lord.<note place="foot">The first edition has “Edie”.</note></l>
          </sp>
          <sp who="#servant_1">
            <speaker>SERVANT.</speaker>
            <p>I saw her at the ferry, <stage>(pointing)</stage> there.</p>
          </sp>
          <sp who="#carne #lady_carne">
            <speaker>BOTH.</speaker>
            <p>The ferry!</p>
          </sp>
          <stage>Exeunt.</stage>
        </div>
      </div>
      <div type="act">
        <head>Act II.</head>
        <div type="scene">
          <head>Scene 1.</head>
          <stage>Old Brock and Young Brock at the boat. Edith comes, with her Servant.</stage>
          <sp who="#old_brock"><speaker>OLD BROCK.</speaker><p>I row no more tonight.</p></sp>
          <sp who="#young_brock"><speaker>YOUNG BROCK.</speaker><p>Then I will, father.</p></sp>
          <sp who="#edith"><speaker>EDITH.</speaker><p>I thank you, sir. Take my trunk.</p></sp>
          <sp who="#servant_2"><speaker>SERVANT.</speaker><p>I am afraid of the water, miss.</p></sp>
          <sp who="#watch"><speaker>WATCH</speaker><stage>(within).</stage><p>Stop that boat!</p></sp>
          <sp><speaker>A VOICE.</speaker><p>Too late!</p></sp>
        </div>
        <trailer>The End.</trailer>
      </div>
    </body>
  </text>
</TEI>
