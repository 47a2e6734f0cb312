<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" n="story">
  <teiHeader>
    <fileDesc><titleStmt><title>A story by <name>nobody</name></title></titleStmt></fileDesc>
  </teiHeader>
  <text>
    <body>
      <p rend="kept"><name xml:id="p1" key="ADA" type="person">Ada</name> met
        <rs xml:id="p2"><rs xml:id="p3">her</rs> <hi>brother</hi></rs>.
        <rs xml:id="p4">He</rs> smiled at <rs key="ADA">her</rs>.</p>
      <linkGrp type="coref">
        <link target="#p3 #p1"/>
        <link target="#p4 #p2"/>
        <link type="kinship" target="#p2 #p1"/>
      </linkGrp>
    </body>
  </text>
</TEI>
