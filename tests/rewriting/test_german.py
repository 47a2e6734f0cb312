from tests.rewriting.marked import cases, marked, rewrite_every


@cases("""
    {a Anna} kam. {a Sie} blieb. => Anna blieb.
    {a Tom} kam. Dann ging {a er}. => Dann ging Tom.
    Wir danken {a/name Herrn Roth}. {a Er} half. => Herr Roth half.
    {a/name Herr Roth} kam. Wir sprachen mit {a ihm}. => Wir sprachen mit Herrn Roth.
    {a Tom} kam. {b Anna} sah {a ihn} nicht. => Anna sah Tom nicht.
    Wir lesen {a/name den Dichter Keane}. {a Er} starb. => Keane starb.
    {b:object {a/name Goethes} Werk} lebt. {a Er} starb. => Goethe starb.
    {a/name {b Tom} und {c Anna}} kamen. {a Sie} blieben. => Tom und Anna blieben.
    {a:organization Siemens} wächst. {a Es} stellt ein. => Siemens stellt ein.
    {a/nominal Ein junger Arzt} kam. Wir dankten {a ihm}. => Wir dankten dem jungen Arzt.
    Sie fand {a/nominal:object einen alten Brief}. {a Er} war lang. => Der alte Brief war lang.
    Er kaufte {a/nominal:object ein altes Haus}. {a Es} steht leer. => Das alte Haus steht leer.
    Er wohnt in {a/nominal:place der Stadt}. {a Sie} wächst. => Die Stadt wächst.
    Er sitzt im {a/nominal:place Turm}. {a Er} wankt. => Der Turm wankt.
    {a/nominal Eine Ärztin} kam. Wir dankten {a/pronoun ihr}. => Wir dankten der Ärztin.
    {a/nominal Die Kinder} kamen. Wir halfen {a ihnen}. => Wir halfen den Kindern.
    {a/nominal Die kleinen Kinder} kamen. {a Sie} blieben. => Die kleinen Kinder blieben.
    {a Anna} kam. {b {a/possessive Ihr} Bruder} nicht. => Annas Bruder nicht.
    {a Hans} kam. Wir reden mit {b {a seiner} Frau}. => Wir reden mit Hans' Frau.
    {a Tom} kam. „{a Er} lügt“, sagte sie. => „[Tom] lügt“, sagte sie.
""")
def test_a_pronoun_gives_way_in_its_case(source, ending):
    assert rewrite_every(marked(source, "de")).endswith(ending)


@cases("""
    {a Tom} kam. {a Ihn} sah {b Anna} nicht. => Ihn sah Anna nicht.
    {a Tom} kam. Dann gab {a ihm} {b Anna} das Buch. => Dann gab ihm Anna das Buch.
    {a/nominal Der Präsident} kam. Wir dankten {a ihm}. => Wir dankten ihm.
    Wir trafen {a/nominal den Kollegen}. {a Er} lachte. => Er lachte.
    {a/nominal Die Potsdamer Bürger} kamen. Wir halfen {a ihnen}. => Wir halfen ihnen.
    {a/nominal Ein Beamter} kam. {a Er} lachte. => Er lachte.
    {a/nominal:organization Der Konzern} wächst. {a Sie} zahlt. => Sie zahlt.
    Das Ende {a/nominal:event des Krieges} kam. {a Er} war lang. => Er war lang.
    {a/name Frau Roth} kam. Wir danken {a Ihnen}. => Wir danken Ihnen.
    {a/name Frau Roth} kam. Wann gehen {a Sie}? => Wann gehen Sie?
    {a Tom} kam. {b {a Sein} alter Hund} nicht. => Sein alter Hund nicht.
    {a Tom} kam. Das Haus {b {a seines} Vaters} brennt. => Das Haus seines Vaters brennt.
    {a/nominal Die Kinder} kamen. {a Sie} alle blieben. => Sie alle blieben.
    {a/nominal:object Das Buch} fehlt. {a Es} gibt Ärger. => Es gibt Ärger.
""")
def test_it_stays_where_the_form_or_the_role_is_unsure(source, ending):
    assert rewrite_every(marked(source, "de")).endswith(ending)
