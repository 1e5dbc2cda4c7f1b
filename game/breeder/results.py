"""What is said of a creature, and the pattern file that it becomes."""

from game.base.i18n import _
from game.breeder.aims import Aim, FancyAim, GrowthAim, LifespanAim, PictureAim
from game.breeder.breeding import Breeding, Creature
from game.formats.document import Document


def title(aim: Aim, creature: Creature) -> str:
    score = aim.label(creature.score)
    if isinstance(aim, PictureAim):
        return f"{aim.word.upper() or _('Bred picture')} {score}"
    if isinstance(aim, FancyAim):
        return _("Favourite {n}").format(n=creature.number)
    name = _("Grower {score}") if isinstance(aim, GrowthAim) else _("Methuselah {score}")
    return name.format(score=score)


def claim(aim: Aim, score: float) -> str:
    """What a score means, in a sentence."""
    if isinstance(aim, LifespanAim):
        settles = score < aim.generations
        text = _("It settles at generation {score}.") if settles else _("It outlives generation {n:,}.")
    elif isinstance(aim, PictureAim):
        text = _("At generation {n:,} it is {score} like the picture.")
    else:
        text = _("At generation {n:,} its population is {score}.")
    return text.format(n=aim.generations, score=aim.label(score))


def comparison(breeding: Breeding) -> str:
    text = _("The best of as many random tries ({n:,}) scored {score}.")
    return text.format(n=breeding.tries, score=breeding.aim.label(breeding.chance))


def document(aim: Aim, creature: Creature) -> Document:
    """Generation 0, in the world in which it was scored."""
    cells, comments = aim.cells(creature.seed, creature.blocks), (claim(aim, creature.score),)
    return Document(cells, aim.world, name=title(aim, creature), comments=comments, has_rule=True)
