"""Every word that the judge understands. A question with any other word gets no verdict.

People act on a Yes or a No, and one word can turn a question round: “must”, “illegal”, “back”, “instead”. So
add a word only if it cannot change the answer, or if the judges that accept its cue allow for it.
"""

from enum import Enum, auto
from itertools import product


class Cue(Enum):
    """What a phrase says about the cards, or about the question."""

    MAY = auto()  # asks whether something is allowed
    IS = auto()
    ENOUGH = auto()
    WORTH = auto()
    POINTS = auto()
    MINIMUM = auto()

    LAY = auto()
    START = auto()
    ADD = auto()
    FINISH = auto()
    OPEN = auto()
    TAKE = auto()
    DISCARD = auto()
    GO_OUT = auto()
    OUT = auto()  # going out, or out on the table
    TO_FOOT = auto()

    HOLD = auto()
    IN_HAND = auto()
    LEFT = auto()
    DOWN = auto()  # on the table
    OPENED = auto()
    ON_TOP = auto()  # follows the top card of the discard pile
    TOP_CARD = auto()  # comes before it
    THREW = auto()
    LAST = auto()
    READY = auto()  # the partner is, for going out
    ALL_BOOKS = auto()

    MELD = auto()
    BOOK = auto()
    PILE = auto()
    CLEAN = auto()
    DIRTY = auto()
    FINISHED = auto()
    UNFINISHED = auto()

    WE = auto()
    THEY = auto()
    SOMEONE = auto()  # who may be a partner or an opponent
    PARTNER = auto()
    EVERYONE = auto()
    NOBODY = auto()

    AND = auto()
    BUT = auto()
    COMMA = auto()
    WITH = auto()
    ON = auto()
    ON_IT = auto()
    INSIDE = auto()
    AS = auto()
    NO = auto()
    NOT = auto()
    INSTEAD = auto()
    DISPUTE = auto()  # somebody says that it is not allowed

    FILLER = auto()
    DOUBT = auto()  # a phrase of known words that asks something else


# In a phrase, a/b is either word and a? is a word that may be left out. The longest phrase that fits wins.
_MY = "the/my/our/your/his/her/their/a/that/this?"
_PILE = "discard/discards? pile/pack/stack/discards"
_PHRASES = {
    Cue.MAY: """can, could, may, ok, okay, alright, all right, allowed, allowable, permitted, permissible,
        legal, legally, legit, valid, good, fine, acceptable, kosher, able, possible, proper, work, works,
        fly, all set, ready, free to, let/lets me/us, do i/we get to""",
    Cue.IS: "is, are, am, was, were, be, does, do, will, would, did, its, thats, theres, makes, make/count as",
    Cue.ENOUGH: "enough, sufficient, all we/i need, what we/i need, the books we/i need, qualify, do it for",
    Cue.WORTH: """worth, value, how much, how many points/pts, total, add up, adds up, come/comes to, cost,
        costs, what, whats, score, count, counts, what do i/we/you get/score/lose""",
    Cue.POINTS: "points, point, pts",
    Cue.MINIMUM: "minimum, min, requirement, meld requirement/minimum, minimum meld, the count",
    Cue.LAY: """lay, lays, laid, laying, layed, play, plays, played, playing, put, puts, putting, place, use,
        uses, used, make, made, making, build, form, go together, melding, throw/threw/toss down, be laid/played/put/used, lay/put/laid out""",
    Cue.START: "start, starts, started, starting, begin",
    Cue.ADD: "add, adds, added, adding, stick, tack, tuck, slip, go, goes, join, fit, fits",
    Cue.FINISH: """finish, finishes, finishing, complete, completes, close, closes, closing, cap, top it/them? off,
        finish/close it/them? off/out/up, fill it/them? out/up, make/makes it/them/that a book/canasta, turn it/them/that into a book/canasta""",
    Cue.OPEN: """open, opens, opening, opener, openers, open up, go/going/goes/went/get/gets/come/coming down,
        get/gets/put/puts/got me/us down/open/opened/started/in, get/go on the board/table,
        get/gets/put/puts me/us on the board/table, first/initial/opening meld/melds/laydown/play,
        first/initial/opening lay down, for? the? first time, get open/opened/started, to start off,
        make/makes/meet/meets my/our/the opening/minimum/count, do i/we make my/our/the opening/minimum/count""",
    Cue.TAKE: f"""take, takes, taking, grab, pickup, pick/picks/picking/picked/scoop it/that/them? up, pick,
        took, claim, get/have it/that, buy, get/have the whole? {_PILE}""",
    Cue.DISCARD: f"""discard, discarding, throw, throwing, toss, tossing, chuck, ditch, dump, pitch,
        get rid of, be discarded/thrown/tossed, unload, sluff, slough, shed, throw/throwing/toss it/that/one? away/out/off, as {_MY} discard, for {_MY} discard""",
    Cue.GO_OUT: """go/going/goes/went/get/be/am/are out, take/takes/get/gets/put/puts me/us out,
        end/finish the round/hand""",
    Cue.OUT: "out",
    Cue.TO_FOOT: f"get/go/going/getting in/into/to {_MY} foot, reach {_MY} foot, pick up {_MY} foot",
    Cue.HOLD: "have, has, had, having, got, hold, holds, holding, drew, was/were/got dealt, do i/we/you have, ive, weve, shes, hes",
    Cue.IN_HAND: f"in/from {_MY} hand/foot, my hand, of my own",
    Cue.LEFT: "left, left over, leftover, stuck, caught",
    Cue.DOWN: "down, melded, on the table/board, on our/my side, on the table already",
    Cue.OPENED: f"""opened, opened up, were/im/are/am/is/already already? open/down,
        were/im/are/am/is already? on the board, made/met {_MY} meld/minimum/opening/count, after opening,
        got/gotten down, gone down""",
    Cue.ON_TOP: f"""on top, on the top, on/at the? top of the? {_PILE}, on the {_PILE}, showing, face up,
        is/was just? thrown/discarded/tossed, got/gets thrown/discarded/tossed, is up, tops the {_PILE},
        is the top card/discard?, as the top card, is the discard/upcard, off/from the? {_PILE}, off the top,
        sitting/lying on the {_PILE}, turned up, thrown""",
    Cue.THREW: "threw, throws, discarded, discards, tossed, dumped, pitched, threw away/out",
    Cue.TOP_CARD: f"""top, top card/discard, upcard, up card, top card/of the? {_PILE}, top card on/of the? {_PILE},
        {_PILE} shows/has, the discard is/was, last discard was, topped with/by""",
    Cue.LAST: """last, final, last/final/only card, down to, one/only card left""",
    Cue.READY: f"""partner/partners says/said yes/ok/okay/go/sure, partner agrees/agreed/approves, partners ok/permission,
        permission, partner is? ok/fine with it, both in/into our/the feet/foot, partner is? in {_MY} foot,
        im/am/were/are in {_MY} foot/feet""",
    Cue.ALL_BOOKS: f"""all of? {_MY} required/other? books, books are all? done/made/in, all the books we/i need,
        the required books, enough books, everything else?, every book""",
    Cue.MELD: "meld, to meld, be melded, melds, set, sets, laydown, group, a kind",
    Cue.BOOK: "book, books, canasta, canastas, canastra",
    Cue.PILE: f"pile, piles, stack, the whole/entire? {_PILE}, discard pile",
    Cue.CLEAN: "clean, cleans, pure, natural, red, reds, all natural/naturals/clean",
    Cue.DIRTY: "dirty, dirties, dirtys, mixed, unnatural, black, blacks",
    Cue.FINISHED: "finished, completed, closed, done, full, complete book/canasta/pile, squared up?, booked",
    Cue.UNFINISHED: f"""unfinished, incomplete, open meld/book/pile, not/isnt yet? finished/closed/done/complete,
        not/isnt a book, working on, so far""",
    Cue.WE: "i, im, id, we, me, us, my, our, ours, mine, you, your",
    Cue.THEY: """they, their, theirs, theyve, theyre, my/our? opponent/opponents,
        other team/teams/side/sides""",
    Cue.SOMEONE: """he, she, his, her, him, someone, somebody, a/other player, my? wife/husband/friend/sister/brother,
        my? mom/mother/dad/father/neighbor/son/daughter/grandson/granddaughter/grandma/grandpa/aunt/uncle""",
    Cue.PARTNER: "my/our? partner/partners/teammate",
    Cue.EVERYONE: "both/all/each/every teams/team/sides/side/players, everyone, everybody, we both/all",
    Cue.NOBODY: "nobody, no one, nobody on our/my side/team, neither team/side?, neither of us, no team/side",
    Cue.AND: "and, plus, n, also, as well as, along with, and then",
    Cue.BUT: "but, though",
    Cue.COMMA: "if, since, because, when, while, once, now that, after, what if",
    Cue.WITH: "with, w, using",
    Cue.ON: "on, onto, to, into, in, on top of",
    Cue.ON_IT: "on/onto/to/into it/them/that/those/there/these, on top of it/them",
    Cue.INSIDE: """in it/them/there, in a/one/the? same? meld/book/canasta/pile,
        as one meld/book/canasta/pile, including""",
    Cue.AS: "as, for, by, at",
    Cue.NO: "no, without, missing, except, except for, everything but, zero, lack, dont/doesnt have any?, havent got",
    Cue.NOT: "not, havent, hasnt, arent, isnt, dont, doesnt, didnt, before",
    Cue.INSTEAD: "instead, instead of, rather than, and keep, and hold on to",
    Cue.DISPUTE: """i/he/she/they/someone say/says/said no way?,
        he/she/they/someone/partner say/says/said/thinks i/we/you cant/cannot,
        he/she/they/someone/partner say/says/said/thinks its/thats not ok/allowed/legal/enough""",
    Cue.FILLER: """he/she/they/someone/partner say/says/said/thinks, instead of drawing,
        nothing else to meld/lay/play, to meld/go with it/them, and meld them/it, a, an, the, of, it, that, this, these, those, them, there, here, some, any, another, more,
        other, extra, both, all, just, only, still, already, yet, now, right now, today, tonight, then, so,
        well, hey, hi, um, uh, oh, please, thanks, thank you, question, quick question, really, actually,
        currently, exactly, even, ever, want, wants, wanted, wanna, like to, id like, trying, tried, tries,
        get, gets, by themselves/itself, alone, together, new, card, cards, team, side, own, lone, single,
        lonely, little, nice, plain, regular, real, yes or no, or not, right, correct, nothing else/more,
        thats all/it, thats all we/i have, this round/hand/turn/game, my turn, on my turn, last turn, earlier,
        hand and/n foot, rules, the rule, these/our rules, game, say, says, said, thinks, think, wondering,
        wonder, whether, tell me, know, settle this/it, help, lets say, suppose, do that/it/this, sitting,
        matching, to match, each, away, go ahead and, in a row, to be, is he/she right, ok/okay/alright so,
        for me/us, been, out of, whole, entire, first turn, of the round, plenty of cards left?,
        lots of cards left?, simple, ordinary, honey, dear, folks, guys, siri, google, again, anyway, possibly, maybe,
        consisting, made of, at all, this time, altogether, in all, kind of""",
    Cue.DOUBT: """have/has/had/got to, do i/we/you, do i/we/you have to, discard/throw/toss both/all, partner says/said no,
        what about, take/taking/pick just/only, just/only take/pick,
        just/only the top, take/taking it/that? out/off, is/are there, make/makes it/them/my/our,
        can/could/may only, can/could/may i/we/you only, other than, all but""",
}

# Words that are corrected when one letter is wrong. Short words are too like others.
OFTEN_MISSPELT = """aces allowed canasta clean deuce deuces dirty discard discarded eights enough fives fours
    jacks joker jokers kings legal meld melded natural naturals nines open opened opening queen queens sevens
    sixes threes wild wilds""".split()  # noqa: SIM905


def _spellings(phrase: str) -> list[tuple[str, ...]]:
    choices = []
    for word in phrase.split():
        alternatives = word.removesuffix("?").split("/")
        choices.append([*alternatives, ""] if word.endswith("?") else alternatives)
    return [tuple(filter(None, words)) for words in product(*choices)]


CUES: dict[tuple[str, ...], Cue] = {}
for cue, phrases in _PHRASES.items():
    for phrase in phrases.split(","):
        CUES.update(dict.fromkeys(_spellings(phrase), cue))
