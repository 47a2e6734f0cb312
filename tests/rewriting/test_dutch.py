from tests.rewriting.marked import cases, marked, rewrite_every


@cases("""
    {a Anna} kwam. {a Zij} bleef. => Anna bleef.
    {a/nominal De arts} kwam. We bedankten {a hem}. => We bedankten de arts.
    {a/nominal Een meisje} kwam. {a Ze} lachte. => Het meisje lachte.
    Hij kocht {a/nominal:object een huis}. {a Het} staat leeg. => Het huis staat leeg.
    {a/nominal Een arts} kwam. {a Hij} lachte. => Hij lachte.
    {a Jan} kwam. {b {a Zijn} oude hond} niet. => Jans oude hond niet.
    {a Anna} kwam. {b {a/possessive Haar} broer} niet. => Anna's broer niet.
    {a/nominal De arts} kwam. {b {a Zijn} hond} niet. => Zijn hond niet.
    {a/nominal De buren} kwamen. {a Ze} bleven. => De buren bleven.
    {a/nominal:object Het boek} is nat. {a Het} regent. => Het regent.
""")
def test_pronouns(source, ending):
    assert rewrite_every(marked(source, "nl")).endswith(ending)
