from anaphora.rewriting import rewrite
from tests.rewriting.marked import cases, marked


@cases("""
    {a El ministro} llegó ayer. {a }Dijo que {a }vendría. => El ministro dijo que vendría.
    {a Ana} llegó. No se lo {a }ha dicho a nadie. => Ana no se lo ha dicho a nadie.
    {a El ministro} llegó ayer. {a@0.97 }Dijo que no. => El ministro dijo que no.
    {a Ana} llegó. Además, {a }trajo pan. => Además, Ana trajo pan.
    {a Ana} llegó. Pero no {a }comió. => Pero Ana no comió.
    {a Inés} llegó. Y {a }comió. => E Inés comió.
    Vino {a un médico}. ¡{a }Curó a todos! => ¡El médico curó a todos!
    {a Ana} vive aquí. ¿Cuándo {a }ha llegado? => ¿Cuándo ha llegado Ana?
    {a Ana} vive aquí. ¿{a }Tiene hijos? => ¿Ana tiene hijos?
    {a Los vecinos} callan. {a }Temen una multa. => Los vecinos temen una multa.
    {a {b Ana} y {c Luis}} callan. {a }Temen una multa. => Ana y Luis temen una multa.
    Hablé del {a/nominal ministro}. {a }Dimitió. => El ministro dimitió.
    Ganó al {a:organization Betis}. {a }Descendió. => El Betis descendió.
    Leo {a:organization El País}. {a }Cumple años. => El País cumple años.
    Vino {a/name el señor Ruiz}. {a }Cenó. => El señor Ruiz cenó.
    Cantó {a/name la Pantoja}. {a }Cenó. => La Pantoja cenó.
    Vino {a/name la doctora Sanz}. {a }Cenó. => La doctora Sanz cenó.
    {a/name Don Manuel} vino. Luego {a }cenó. => Luego don Manuel cenó.
    {b Ana} llamó a {a {b su} hermano}. {a }Vino pronto. => El hermano de Ana vino pronto.
    {b Ana} llamó a {a {b su} representante}. {a }Vino pronto. => Su representante vino pronto.
    {a ANA} LLEGÓ. {a }DIJO QUE NO. => ANA DIJO QUE NO.
    {a Ana} llegó. Nadie sabe si {a }cenó o {a }durmió. => Nadie sabe si Ana cenó o durmió.
    {a Ana} llegó. «Basta», {a }dijo. => «Basta», dijo Ana.
    {a Ana} llegó. «{a }Estoy harta», se {a }quejó. => «Estoy harta», se quejó Ana.
""")
def test_a_dropped_subject_is_named_where_its_sentence_lacks_the_name(source, ending):
    assert rewrite(marked(source, "es")).endswith(ending)


@cases("""
    {a Ana} llegó. {a Ella} trajo pan. => Ana trajo pan.
    {a El ministro} calla. Hablan de {a él}. => Hablan del ministro.
    {a El ministro} calla. A {a él} {a le} da igual. => Al ministro le da igual.
    Leo {a:organization El País}. Hablan de {a él}. => Hablan de El País.
    {a Las vecinas} callan. Cuento con {a ellas}. => Cuento con las vecinas.
    {a Óscar} calla. Irás tú o {a él}. => Irás tú u Óscar.
""")
def test_stressed_pronouns(source, ending):
    assert rewrite(marked(source, "es")).endswith(ending)


@cases("""
    {a Ana} llegó. Luis {a la} vio con {a su} madre y quiso {a/pronoun saludarla}. => -
    {a Ana} llegó. Lo hizo {a ella} misma. => -
    {a Luis} llegó. {a Lo} vieron a {a él}. => -
    {a Los niños} callan. Todos {a ellos} duermen. => -
    {a Ana} llegó. {a }Tengo hambre. => -
    {a Ana} llegó. «{a }Quería verte.» => -
    {a Ana} llegó. ¿{a }Quiere café o prefiere {a usted} té? => -
    Estimada señora: {a Pablo Ruiz} vio la factura. {a }Tiene un mes para pagar. => -
    {a Pablo Ruiz} llamó. {a }Tiene cita el lunes, y le rogamos puntualidad. => -
    {a Pablo Ruiz} lo firmó. {a }Debe traer el recibo. => -
    {a:organization El Gobierno} calla. {a }Temen una huelga. => -
    Vino {a Ana}. {a }Era {a Ana}. => -
    {a Ana} llegó. {a }Es posible que llueva. => -
    {a Ana} llegó. {a@0.1 }Cenó. => -
""")
def test_what_is_left_alone(source, ending):
    assert not rewrite(marked(source, "es")).edits


def test_a_chunk_gets_the_name_at_its_first_zero_wherever_that_is():
    text = marked("{a Ana} llegó. «Basta», {a }dijo. {a }Salió. Creo que {a }volvió.", "es")
    assert rewrite(text, chunks=[(0, 10), (11, 32), (33, 49)]).chunks == [
        "Ana llegó.",
        "«Basta», dijo Ana. Salió.",
        "Creo que Ana volvió.",
    ]


def test_brackets_follow_the_verb():
    text = marked("{a Ana} llegó. {a }Ha traído {a su} maleta.", "es")
    assert rewrite(text, style="brackets").endswith("Ha traído [Ana] su [Ana] maleta.")
