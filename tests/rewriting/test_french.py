import pytest

from tests.rewriting.marked import cases, marked
from tests.rewriting.marked import rewrite_every as rewrite


@cases("""
    {a Claire} dit qu'{a elle} viendra. => dit que Claire viendra.
    {a Aude} dit qu’{a elle} viendra. => dit qu’Aude viendra.
    {a Hélène} rit lorsqu'{a elle} gagne. => rit lorsqu'Hélène gagne.
    {a Hugo} rit puisqu'{a il} gagne. => rit puisque Hugo gagne.
    {a Yves} rit parce qu'{a il} gagne. => parce qu'Yves gagne.
    {a Yann} rit parce qu'{a il} gagne. => parce que Yann gagne.
    {a Alain} hésite. S'{a il} part, tant pis. => Si Alain part, tant pis.
    {a Claire} hésite. Qu'{a elle} parte ! => Que Claire parte !
    {a Claire} sort. On parle d'{a elle}. => On parle de Claire.
    {a Alain} sort. On parle de {a lui}. => On parle d'Alain.
    {a Alain} sort. Marc est plus grand que {a lui}. => plus grand qu'Alain.
    {a Un médecin} sort. On parle de {a lui}. => On parle du médecin.
    {a Un médecin} sort. On pense à {a lui}. => On pense au médecin.
    {a Des marins} sortent. On parle d'{a eux}. => On parle des marins.
    {a Des marins} sortent. On pense à {a eux}. => On pense aux marins.
    {a Une voisine} sort. On parle d'{a elle}. => On parle de la voisine.
    {a Marc} sort. Anne part avec {a lui} demain. => part avec Marc demain.
    {a Marc} sort. C'est {a lui} qui paie. => C'est Marc qui paie.
""")
def test_elision_and_contraction(source, ending):
    assert rewrite(marked(source, "fr")).endswith(ending)


@cases("""
    {a Un homme qui vend des cartes} entre. {a Il} sourit. => . L'homme sourit.
    {a Un héros} entre. {a Il} sourit. => . Le héros sourit.
    {a Une vieille dame vêtue de noir} entre. {a Elle} sourit. => dame vêtue de noir sourit.
    {a Le maire de {b Lyon}} entre. Puis {a il} sourit. => Puis le maire de Lyon sourit.
    On parle {a du facteur}. {a Il} est parti. => . Le facteur est parti.
    On parle au {a facteur}. {a Il} est parti. => . Le facteur est parti.
    {a Deux marins} entrent. {a Ils} chantent. => . Les deux marins chantent.
    {a Marc} appelle {b {a sa} sœur}. {b Elle} arrive. => . La sœur de Marc arrive.
    {a Alain} appelle {b {a son} frère}. {b Il} arrive. => . Le frère d'Alain arrive.
    {c {a Aude} et {b Marc}} savent qu'{c ils} gagnent. => qu'Aude et Marc gagnent.
    On parle {a/name du père Roux}. {a Il} dort. => . Le père Roux dort.
    On attend {a/name madame de Vaux}. {a Elle} dort. => . Madame de Vaux dort.
    On attend {a/name M. d'Arlon}. {a Il} dort. => . M. d'Arlon dort.
    {a Marc} dort. — {a Il} ronfle. => — Marc ronfle.
    Quand je vois {a Marc}, {a il} sourit. => Marc, Marc sourit.
""")
def test_short_names_and_descriptions(source, ending):
    assert rewrite(marked(source, "fr")).endswith(ending)


@pytest.mark.parametrize(
    "source",
    [
        "{a Marc} entre. Anne {a le} voit, {a lui} parle et {a l'}embrasse.",
        "{a Marc} entre. Anne vient pour {a lui} parler en {a lui} souriant.",
        "{a Marc} entre. Voici ce que {a lui} dit Anne.",
        "{a Marc} entre. Parle-{a lui} !",
        "{a Marc} prend {a sa} veste et {a se} lève {a lui-même}.",
        "{a Marc} part. Reviendra-t-{a il} ? Oui, dit-{a il}.",
        "{a Marc}, {a il} est parti.",
        "{a Marc} sait qu'{a il} faut partir et qu'{a il} y a du vent.",
        "{a Le témoin} entre. {a Elle} est fatiguée.",
        "{a Aude} voit {b Marc}. {b Ils} partent.",
        "{a:organization La foule} crie. {a Ils} partent.",
        "{c {a Le père} et {b la mère}} sortent. On pense à {c eux}.",
        "{a Chaque élève} sait qu'{a il} passera.",
    ],
)
def test_what_cannot_be_replaced_is_left(source):
    annotated = marked(source, "fr")
    assert rewrite(annotated) == annotated.document.text


def test_brackets_annotate_clitics_possessives_and_inversion():
    source = "{a Marc} voit {b Aude}. {b Lui} rendra-t-{a il} {b sa} clé ? {a Il} {b l'}aime."
    assert rewrite(marked(source, "fr"), style="brackets") == (
        "Marc voit Aude. Lui [Aude] rendra-t-il [Marc] sa [Aude] clé ? Il [Marc] l'aime [Aude]."
    )


def test_an_edit_covers_only_what_changes():
    (edit,) = rewrite(marked("{a Aude} dit qu'{a elle} vient.", "fr")).edits
    assert (edit.original, edit.replacement) == ("elle", "Aude")
