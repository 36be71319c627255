"""Every word that the judge understands. A question with any other word gets no verdict.

People act on a Yes or a No, and one word can turn a question round: “must”, “illegal”, “back”, “instead”. So
add a word only if it cannot change the answer, or if the judges that accept its cue allow for it.
"""

from enum import Enum, auto
from functools import cache
from itertools import product

import snowballstemmer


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
    BURIED = auto()
    UNDER = auto()
    LAST = auto()
    READY = auto()  # the partner is, for going out
    NOT_IN_FOOT = auto()  # a partner
    REFUSED = auto()  # by a partner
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
    IN = auto()  # on a meld, or inside it
    ON_IT = auto()
    INSIDE = auto()
    AS = auto()
    NO = auto()
    NOT = auto()
    PURPOSE = auto()  # of a discard
    DISPUTE = auto()  # somebody says that it is not allowed

    FILLER = auto()  # dropped. A judge refuses those that matter to its question, with `Sentence.refuse`
    DOUBT = auto()  # a phrase of known words that asks something else


# In a phrase, “a|b” is either word, and “a|b?” is either or neither. The longest phrase that fits wins.
_MY = "the|my|our|your|his|her|their|a|that|this?"
_PILE = "discard|discards? pile|pack|stack|discards"
_BOOK = "book|canasta|pile"
_SOMEONE = "he|she|they|someone|partner"
_MINIMUM = "minimum|count|requirement|opening|mark"
_GETS = "get|gets|got|put|puts|take|takes"
_PHRASES = {
    Cue.MAY: """can, could, may, might, ok, okay, alright, all right, allow, permit, allowable, permissible,
        legal, legit, valid, good, fine, acceptable, kosher, able, possible, proper, work, fly, pass for|as,
        stand as, it|that pass, hold up, all set, am|are i|we set, ready, free to, let|lets me|us,
        do i|we get to, entitled, eligible, within the rules, any chance, an option, in a position,
        is there any|a way, be accepted, cool, do i|we qualify, do you allow, is there such a thing as,
        is there room for""",
    Cue.IS: """is, are, am, was, were, be, does, do, will, would, did, its, thats, theres, makes, serve as,
        count|counts|qualify|qualifies as, be called|considered, constitute, give|gives me|us, amount to,
        call|calls|called it|that""",
    Cue.ENOUGH: """enough, high|big|worth enough, enough of a count, sufficient, suffice, adequate, be plenty,
        all|what we|i need, the books we|i need, all|what it takes, qualify, do it for, do the trick|job,
        will|would it|that do, cover, satisfy, cut it, everything we|i need, is that all it takes""",
    Cue.WORTH: """worth, value, how much, how many points|pts, total, add|adds up, come|comes to, cost, what,
        whats, score, count, what do i|we|you get|score""",
    Cue.POINTS: "points, pts",
    Cue.MINIMUM: f"""minimum, min, requirement, meld requirement|minimum, minimum meld, the count,
        reach|reaches|hit|hits|meet|meets|make|makes|clear|clears|beat|beats|over {_MY} {_MINIMUM},
        make|makes|meet|meets|reach|reaches the|our|my opening count|minimum""",
    Cue.LAY: """lay, laid, layed, play, put, place, use, using it|them, make, made, build, built, form,
        combine, they? go together, melding, meldable, throw|threw|toss|set|slap|plunk down,
        be laid|played|put|used|built|made, lay|put|laid out, to table, lay|put down to, go on the table""",
    Cue.START: "start, begin, start out|off",
    Cue.ADD: """add, add on, stick, tack, tack on, tuck, slip, slide, slap, drop, go, goes, join, fit, attach,
        extend, accept, feed, playable, lay|laid off, be laid off, it|they|that take|takes,
        they both|all? go|fit, hit it|them, put on""",
    Cue.FINISH: f"""finish, finishes, finishing, complete, completes, close, closes, closing, cap,
        top it|them? off, finish|close it|them? off|out|up, fill it|them? out|up, round it? out,
        make|makes it|them|that a {_BOOK}, turn it|them|that into a {_BOOK}""",
    Cue.OPEN: f"""open, opens, opening, opener, open|opens us|me? up, open|opens the round, opening count,
        {_GETS} me|us down|open|opened|started|in, {_GETS} me|us on the board|table, get open|opened|started,
        first|initial|opening meld|melds|laydown|play, first|initial|opening lay down,
        lay|put|go down first time?, for? the? first time, start me|us? off,
        do i|we make|meet|reach {_MY} {_MINIMUM}, add|adds up to an|the opening|minimum|enough,
        go|going|goes|get|gets|come|coming down, make my|our first|initial|opening meld, go down to,
        get on the board|table, i|we go on the board""",
    Cue.TAKE: f"""take, taken, took, grab, snag, scoop, lift, collect, claim, buy, pickup, pick,
        pick|picks|picking|picked|scoop it|that|them? up, get|have it|that, up for grabs,
        get|have|draw|win me|us? the whole? {_PILE}, good|go|enough for the {_PILE}, entitled to the {_PILE},
        {_PILE} mine|ours|available, do i|we get the {_PILE}, is the {_PILE} mine|ours""",
    Cue.DISCARD: f"""discard, discarding, throw, throwing, toss, tossing, chuck, ditch, dump, pitch, sluff,
        slough, shed, get rid of, let go of, part with, throwaway, be discarded|thrown|tossed,
        throw|throwing|toss|tossing it|that|one? away|out|off, end|finish my turn with,
        as|for|be {_MY} discard, go|goes in|into the discards, go|goes in|into the discard pile""",
    Cue.GO_OUT: f"""go|going|goes|went|get|be|am|are out, {_GETS} me|us out, going out requirement,
        end|finish the round|hand, end the round by going out, end it""",
    Cue.OUT: "out",
    Cue.TO_FOOT: f"get|go|going|getting in|into|to {_MY} foot, reach {_MY} foot, pick up {_MY} foot",
    Cue.HOLD: """have, has, had, got, hold, was|were|got dealt, do i|we|you have, ive, weve, shes, hes,
        sitting on|with, contain, all i|we have is|are, drew, pulled, i|we just? picked up""",
    Cue.IN_HAND: f"my hand, of my own, in|from {_MY} hand|foot",
    Cue.LEFT: "left, left over, leftover, stuck, caught",
    Cue.DOWN: """down, melded, on the table|board, on our|my side, on our|my side of the table,
        only? melds are, only meld is""",
    Cue.OPENED: """opened, opened up, were|im|are|am|is|already already? open|down,
        were|im|are|am|is already? on the board, after opening, my|our opening|minimum|meld is? made|met,
        been down|open, were|im|are|am already? melded, weve already? laid down, got|gotten|gone|went down,
        opened earlier, opened last turn, opened a while ago, after|once i|we open,
        after|once i|we go|get down, made|met my|our|the meld|minimum|opening|count,
        made my|our first|initial|opening meld""",
    Cue.ON_TOP: f"""on the top, on|at the? top of the? {_PILE}, showing, face up, is up,
        is|was|got|gets just? thrown|discarded|tossed, thrown, tops it, tops the {_PILE}, turned up,
        is|as the top card|discard|one?, is the discard|upcard, off|from the? {_PILE}, off the top,
        sitting|lying? on top, sitting|lying? on the {_PILE}, on my|our|his|her|their discard pile""",
    Cue.TOP_CARD: f"""top, top card|discard|one, upcard, up card, top card|of the? {_PILE},
        top card on|of the? {_PILE}, {_PILE} shows|has, the|last discard is|was, topped with|by""",
    Cue.THREW: "threw, throws, discarded, discards, tossed, dumped, pitched, chucked, threw away|out",
    Cue.BURIED: """buried, buried in the pile, lower down, underneath, right? under|below|beneath it,
        further down""",
    Cue.UNDER: "buried? under|beneath",
    Cue.LAST: "last, final, last|final|only card, down to, one|only card left",
    Cue.READY: f"""my? partner|partners says|said yes|ok|okay|go|sure,
        my? partner|partners agree|agrees|agreed, my? partners ok|okay|permission|blessing, permission,
        my? partner is? ok|okay|fine with it, both of? us? in|into our|the feet|foot,
        my? partner|partners is? in {_MY} foot, im|am|were|are in {_MY} foot|feet,
        everyone|everybody agrees|agreed, my? partner says|said go ahead""",
    Cue.NOT_IN_FOOT: f"""my? partner isnt|not in|into {_MY} foot,
        my? partner|partners is? not yet? in|into {_MY} foot, my? partner|partners is? still in {_MY} hand,
        my? partner hasnt picked up {_MY} foot""",
    Cue.REFUSED: """my? partner says|said no, my? partner says|said no to going out,
        my? partner refused|refuses""",
    Cue.ALL_BOOKS: f"""all of? {_MY} required|other? books|piles, books are? all? done|made|in,
        all the books we|i need, the required books, everything else?, all four|five books|piles,
        every book we|i need""",
    Cue.MELD: "meld, to meld, be melded, set, laydown, group, a kind",
    Cue.BOOK: "book, canasta, one|a book? each of, one of each of?",
    Cue.PILE: f"pile, stack, the whole|entire? {_PILE}, discard pile",
    Cue.CLEAN: "clean, pure, natural, red, all natural|naturals|clean",
    Cue.DIRTY: "dirty, dirtys, mixed, unnatural, black",
    Cue.FINISHED: f"""finished, completed, closed, done, full, complete {_BOOK}, squared up?, booked,
        is|are|thats|its already? complete""",
    Cue.UNFINISHED: """unfinished, incomplete, open meld|book|pile,
        not|isnt yet? finished|closed|done|complete, not|isnt a book, working on""",
    Cue.WE: "i, im, id, we, wed, me, us, my, our, ours, mine, you, your",
    Cue.THEY: "they, their, theirs, theyve, theyre, my|our? opponent|opponents, other team|teams|side|sides",
    Cue.SOMEONE: """he, she, his, her, him, someone, somebody, a|other player|person,
        my? wife|husband|friend|sister|brother|mom|mother|dad|father|neighbor|son|daughter|aunt|uncle,
        my? grandson|granddaughter|grandma|grandpa""",
    Cue.PARTNER: "my|our? partner|partners|teammate",
    Cue.EVERYONE: """both|all|each|every teams|team|sides|side|players, everyone, everybody, we|weve both|all,
        and so do|does|have|has they, and they have theirs, and they do too, on both sides,
        by both teams|sides""",
    Cue.NOBODY: """nobody, no one, nobody on our|my side|team, neither team|side?, neither of us,
        no team|side, before anyone|anybody, only we|they, only our|their team|side,
        only the opponents|other""",
    Cue.AND: "and, plus, n, also, as well as, along|together with",
    Cue.BUT: "but, though",
    Cue.COMMA: "if, since, because, when, while, once, now that, after, what if, how about, given",
    Cue.WITH: "with, w, using, from, with just|only? those three, with just|only? them",
    Cue.ON: "on, onto, to, into, on top of",
    Cue.IN: "in",
    Cue.ON_IT: "on|onto|to|into it|them|that|those|there|these, on top of it|them, it there, on it too|also",
    Cue.INSIDE: f"in it|them|there, as one meld|{_BOOK}, in a|one, in the same",
    Cue.AS: "as, for, by, at",
    Cue.NO: """no, without, missing, except for?, everything but, zero, lack, dont|doesnt have any?,
        havent got, im|am|are|were|ran out of""",
    Cue.NOT: "not, havent, hasnt, arent, isnt, dont, doesnt, didnt, before, nothing, havent anything",
    Cue.PURPOSE: """instead of?, rather than, and keep, and hold|hang on to,
        instead of laying|playing it? down?, rather than lay|play it? down?,
        to block|stop|freeze him|her|them|it?, to block|stop|freeze the pile|discards,
        to block|stop the next player|person, to end|finish my turn, for later, and save, collecting, saving,
        not going out, without going out, mid round|hand|game, in the middle, at the end of my turn,
        by discarding it, keep, if i dont want|need it, on? my? first turn, first turn of the hand|round,
        ahead of""",
    Cue.DISPUTE: f"""i|he|she|they|someone say|says|said no way?,
        {_SOMEONE} say|says|said i|we|you cant|cannot,
        {_SOMEONE} say|says|said|thinks its|thats not ok|allowed|legal|enough""",
    Cue.FILLER: f"""a, an, the, of, it, that, this, these, those, them, there, here, some, any, another, more,
        other, extra, both, all, each, ones, just, only, still, already, yet, now, right now, today, tonight,
        then, so, well, hey, hi, um, uh, oh, please, thanks, thank you, honey, folks, siri, quick? question,
        at once, in|on the same turn, in one go|turn, of its own, own, really, actually, currently, exactly,
        even, ever, again, anyway, possibly, maybe, simply, at all, want, wanna, like to, id like, hope to,
        plan to, going to, gonna, about to, try, tried, in order to, get, by themselves|itself|myself,
        on their|its own, myself, alone, together, altogether, in all, new, card, team, side, lone, single,
        lonely, little, nice, plain, simple, ordinary, regular, real, whole, entire, matching, to match, away,
        in a row, to be, been, sitting, lying, so far, something, out of, consisting, made up? of,
        all hearts|spades|clubs|diamonds, needed to|for, yes or no, or not, right, correct, is it true,
        is he|she right, ok|okay|alright so, for me|us, go ahead and, do that|it|this, nothing else|more,
        nothing else to meld|lay|play, thats all|it, thats all we|i have, to meld|go with it|them,
        and meld them|it, instead of drawing, this round|hand|turn|game|time, on? my turn, of the round,
        earlier, a while ago, plenty|lots of cards left?, hand and|n foot, game, rule,
        {_SOMEONE} say|says|said|thinks, say, said, says, lets say, suppose, think, wonder, whether, checking,
        tell me, know, settle this|it, same, too, no other books|piles, no others, if i meld it, last turn,
        if theyre all hearts|spades|clubs|diamonds, those|these cards""",
    Cue.DOUBT: """have|has|had|got to, do i|we|you, do i|we|you have to, what about, is|are there,
        take|taking|pick just|only, just|only take|pick, just|only the top, take|taking it|that? out|off,
        make|makes it|them|my|our, can|could|may i|we|you? only, discard|throw|toss all, other than, all but,
        is it good to, hold|holding it|them|that? back,
        not|isnt|arent|never allowed|ok|okay|legal|permitted|able|enough|good,
        that|which fits|plays|goes|matches, can|may i|we|you hold, too many|much|few|little,
        not|havent|didnt only|just, in the discards, in the discard pile, keep it|them|that|the, only with,
        minimum for a, a too, what do i|we|you lose, from my|our|the|their|his|her|a|that|it,
        open another|a new|red|black|clean|dirty? meld|book|pile""",
}

# Words that are corrected when one letter is wrong. Short words are too like others.
OFTEN_MISSPELT = """aces allowed canasta clean deuce deuces dirty discard discarded eights enough fives fours
    jacks joker jokers kings legal meld melded natural naturals nines open opened opening queen queens sevens
    sixes threes wild wilds""".split()  # noqa: SIM905


def _spellings(phrase: str) -> list[tuple[str, ...]]:
    choices = []
    for word in phrase.split():
        alternatives = word.removesuffix("?").split("|")
        choices.append([*alternatives, ""] if word.endswith("?") else alternatives)
    return [tuple(filter(None, words)) for words in product(*choices)]


CUES: dict[tuple[str, ...], Cue] = {}
for cue, phrases in _PHRASES.items():
    for phrase in phrases.split(","):
        CUES.update(dict.fromkeys(_spellings(phrase), cue))


def cue_of(word: str) -> Cue | None:
    """Returns the cue of a word that stands alone. “Chucking” has that of “chuck”."""
    return CUES.get((word,)) or _cues_by_stem().get(_stem(word))


def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))


@cache
def _cues_by_stem() -> dict[str, Cue]:
    """Where words share a stem, the shortest decides: “opens” is “open”, and not “opened”."""
    cues: dict[str, Cue] = {}
    for word in sorted((words[0] for words in CUES if len(words) == 1), key=len):
        if len(word) > 2:
            cues.setdefault(_stem(word), CUES[(word,)])
    return cues
