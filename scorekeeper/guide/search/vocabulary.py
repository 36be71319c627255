"""What players call things. docs/lookup.md says how to add a word.

Commas part the phrases; “go|get out” is two of them. Endings, capitals, “the” and “my” are dealt with
beforehand. “King” and “kings” stand for any natural rank, and “wild” for a two or a joker too.
"""

# ruff: noqa: SIM905

CONCEPTS = {
    # Cards
    "RED_THREE": """red|read three|threes|tray, three|threes of heart|diamond, heart|diamond three|threes,
        redthree""",
    "BLACK_THREE": """black three|threes|tray, three|threes of spade|clubs|club, spade|club three|threes,
        blackthree, stopper, blocker, stop|block card""",
    "THREE": "threes",
    "WILD": "wild, wild card, two of heart|diamond|spade|clubs",
    "RANK": """king, kings, face|picture|court|number|low|high|small|little card,
        four|eight through|thru|to seven|king,
        four|five|six|seven|eight|nine|ten of heart|diamond|spade|clubs""",
    "NATURAL": "naturals, natural|real|regular|normal|actual|plain card, non wild, nonwild",
    "PAIR": "pair, pair of kings, two of kind, two natural|matching|kings, two of same|them|those|it|that",
    "SET": "three|four|five|six kings, three|four|five of kind",
    "KIND": "rank, denomination, same number|card|value|kind|rank|denomination, that|one number",
    "SUIT": "suit, heart, diamond, spade, clubs, flush, color, colour",
    # Places
    "PILE": "pile, stack, heap, packet",
    "DISCARDS": """discards, discard|throw|throwaway|trash|junk|waste|garbage|dump pile|stack|heap|deck, pot,
        kitty, upcard, up card, top card|discard, face up pile, throw away pile, boneyard, prize pile,
        discardpile, just discard|throw, what he|she|they discard|throw, was|is|been discard|throw, pack""",
    "TAKE_PILE": """take|pick|grab|get|buy|claim|pickup|scoop pile|pack|discard|discards|pot|upcard,
        pick up pile|pack|discard|discards|pot|upcard, take|grab|get|use top card|discard,
        pick up top card|discard, take|pick|draw from|off discard|discards|pile, pile|pack|discards be drawn,
        pick up from|off discard|discards|pile, take|get|grab whole|entire pile|pack|discard,
        pick up whole|entire pile|pack|discard, pick pile|pack|discards up,
        pile|pack|discards be picked|taken""",
    "TOP": "top, on top, showing, top card|discard, upcard, up card",
    "UNDER": "under, underneath, beneath, below, buried, rest of pile",
    "STOCK": """stock, stockpile, talon, draw|drawing|stock|pickup|main|center|centre pile|stack|deck,
        pick up piles, face down pile, in|from middle, middle pile|stack, from|off deck""",
    "DECK": "deck, packs, pack of card",
    "FOOT": """foot, feet, second|other pile|stack|packet|eleven|thirteen, other hand, second hand,
        foot pile|stack, second set of card""",
    "TAKE_FOOT": """take|get|grab|start|play|use|reach|enter|begin|pickup foot, pick up foot, pick foot up,
        get|go|play|run|walk|move to|into|in foot, into foot, play from foot""",
    "KNEE": "knee, third pile|stack|packet, three piles|stacks|packets, triple play",
    "HAND": "hand, my|our|your|his|her|their hand",
    "TABLE": "table, board",
    # Melds
    "MELD": """meld, our|their|two meld|set, meldable, set, group, three|four of kind,
        pile|stack of kings, my|our kings, triple, trio,
        triplet, trips, spread""",
    "RUN": """runs, sequence, straights, consecutive, in row, in sequence, flush, four five six,
        five six seven, six seven eight, seven eight nine, eight nine ten, nine ten king, ten king king,
        king king king, numerical order, run of, make|meld|lay|play run, as run""",
    "BOOK": """book, canasta, our|their|two book|canasta, canaster, seven of kind, seven kings,
        closed|finished|complete|completed|full pile|meld|set, close|finish|complete pile|meld|set,
        seven card pile|meld|set, pile|meld|set of seven,
        red|black|clean|dirty|natural|mixed|pure|unnatural book|pile|canasta|stack, cleans, dirties, dirtys,
        wild book|canasta|pile, wild card book|canasta|pile,
        book|canasta|pile of wild, book|canasta of all|only wild""",
    "CLEAN": "clean, natural, pure, red|clean|natural|pure book|pile|canasta|stack|meld, reds, natty, cleans",
    "DIRTY": """dirty, mixed, unnatural, impure, black|dirty|mixed|unnatural book|pile|canasta|stack|meld,
        blacks, dirties, dirtys, dirtied""",
    "ALL_WILD": """wild book|canasta|pile|meld, wild card book|canasta|pile|meld,
        book|canasta|pile|meld|set of wild, book|canasta of all|only wild,
        all|only|just|entirely wild, nothing but wild,
        entirely|only|solely|completely of|from wild""",
    "CLOSED": """closed, completed, finished, squared, booked, capped, sealed, is|was|been|already complete,
        closed|finished|complete|completed|full pile|meld|set, after close|complete|finish,
        once you|we|i close|complete|finish""",
    "UNFINISHED": """unfinished, incomplete, uncompleted, partial, unclosed, open meld|book|pile|set|canasta,
        not|isnt|arent|never|didnt complete|close|finish, never|didnt|not get|been closed|finished,
        not|isnt|arent yet complete|close|finish, still open, in progress, fewer|less than seven""",
    "PAST_SEVEN": """eighth, ninth, more than seven, over|beyond|past|exceed seven, eight card,
        eight|nine of kind, nine card, eight or more, extra card""",
    "OPEN": """open, opener, go|gone|get|come|going|be|are|were|been down, come in, get in game,
        start|started|begin melding, initial|first|opening|starting|original meld|lay|laydown|play|drop,
        first lay|put down, break in|ice, qualify, initial, entry, buy in, ante, make|meet count,
        lay down amount|number|count|requirement, laydown amount|number|count|requirement,
        meld amount|number|requirement|minimum|count, minimum meld, get on board|table, go|are|is|be on board,
        get us|me in, is|am|im|not|arent|isnt down, down yet, havent|hasnt|not|never|before|already meld,
        before you|we|i meld, have|has melded, point to meld|lay|start, need to meld""",
    "MINIMUM": "minimum, min, threshold, requirement, at least, minimum meld, meld requirement|minimum",
    "LADDER": """fifty, sixty, ninety, 50, 60, 90, 120, 150, 25, 30, 35, 40, 45, 55, 65, 70, 75, 80, 85, 95,
        105, 110, 115, 125, 130, 135, 140, 145""",
    # Moves
    "LAY": "lay, laydown, lay|put|set|play down, put, place, drop, lay|put it|them|card down",
    "ADD": """add, extend, join, lay off, play|put|build|go|place|lay on|onto, tack, hit on, play off,
        put|play|place|lay|stick it|them|card|one|king|kings|wild on|onto, stick, attach""",
    "TAKE": """take, pick, pickup, grab, scoop, buy, claim, snag, nab, snatch, swipe, collect, pick up,
        pick it|them up""",
    "DRAW": "draw, overdraw, pull, draw from",
    "DISCARD": "discard, throw, toss, dump, chuck, ditch, pitch, get rid, throw away|out, throwaway, shed",
    "HOLD": "hold, keep, save, hoard, sit on, hang on, hold back|on|onto, sandbag, withhold",
    "MOVE": """swap, move, relocate, replace, exchange, trade, switch, shift, rearrange, transfer, remove,
        reuse, steal, borrow, rob, slide, split, retrieve, break up""",
    "UNDO": """undo, take|get|have|put it|them|that|card back, take back, takeback, back up, retract, unmeld,
        return, grab|pick|pull it|them back, change mind, do over, up again, mulligan, reverse, rescind""",
    "INSTEAD": """instead, in place of, substitute, stand in, count as, use as, make up for, in lieu,
        as good as, interchangeable, serve as, take place""",
    "FREEZE": "freeze, frozen, unfreeze, block, lock, unblock, prevent, stop next",
    "GO_OUT": """goout, float, floater, end round|hand, finish round|hand, close out|round|hand, out first,
        you|we|i|hes|shes|theyre out, take|put us|me out, go owt, out bonus,
        go|gone|going|get|be|am|im|is|are|was out""",
    "ROUND_END": """round|hand end|over, round|hand is over, end of round|hand, after round|hand, at end,
        someone|somebody|opponent|they|team|else go out""",
    "RUN_OUT": """run|running|runs out|dry|low, out of card, no more card, no card left, exhaust, deplete,
        empty, gone, use|used up, nothing|none left, not enough card, no card, all drawn, dry, burn through,
        draw every|all card, bottom of, nothing to draw, any card left, any more card, anything left,
        low on card, run outta, outta card, be|am|im|is|are out of card""",
    "SHUFFLE": "shuffle, reshuffle",
    "DEAL": "deal, dealer, redeal, misdeal, pass|hand|give out, set up, setup, dish|dole out, distribute",
    "FLIP": "flip, turn up|over, turn face up, face up, starter",
    "CUT": "cut, lift",
    "EXACT": """exact, exactly, perfect, perfectly, spot|dead|right on, right|correct number|amount, nail,
        bang on, on nose|dot|money, precisely""",
    "PACKET": "22, twenty two, 26, 44",
    "HAND_SIZE": "eleven, thirteen, fifteen, 15",
    "PEEK": """look, peek, peep, peak, see, check, view, glance, inspect, examine, search, browse, sneak,
        go|thumb|rifle|flip|dig|sort|leaf|look through""",
    "ASK": """ask, partner|partners ok|okay, permission, agree, refuse, consent, approve, approval,
        say no|yes, veto""",
    "UNASKED": """without ask|permission|consent|check|consult, without get|first permission|ask,
        didnt|never|not ask, forget|fail to ask, without partner|partners permission|consent|ok""",
    "TALK": "talk, tell, signal, hint, discuss, communicate, chat, announce, advice, advise, coach, speak",
    "SIT": "sit, seat, across, opposite, next to, beside, side by side",
    "ARRANGE": """arrange, arrangement, layout, lay out, organize, organise, display, fan, square, sideways,
        crosswise, position, mark, indicate, tidy, stacked, tell apart, horizontal, look like, identify,
        distinguish, signify, denote""",
    "FIRST": """who|player|team|side|person start|begin|lead, first player|turn|to play, starting player,
        lead off, start off, whose start|lead, first go, first player|person, go|play|start|begin first,
        whos first, who is first, kick off, up first, have lead, who have first""",
    "START": "start, begin, beginning, outset",
    "TURN": "turn, whose go, on go, each|per|one|same go, its go, is go, its|is move",
    "OUT_OF_TURN": """out of turn|order, go out of turn, skipped, skip turn|player, wasnt|not|isnt turn|go,
        miss turn, wrong person|player, jump""",
    "AT_ONCE": """same|single|one|that turn|go, right away|now|after, straight away, immediately, at once,
        same time, instantly, directly""",
    "WAIT": "wait, next turn|time, later, following turn",
    "DIRECTION": """clockwise, counterclockwise, anticlockwise, direction, which way, left or right,
        order of play, go|move|pass|play to left|right, turn order, who is next, whos next, go next""",
    # People
    "PARTNER": "partner, teammate, team mate, pard, partnership",
    "OPPONENT": """opponent, opposing, opposition, rival,
        other|another team|side|player|people|person|couple|pair|guy, other two|three player,
        someone|somebody|anyone else|elses, their meld|book|canasta|set|kings""",
    "PLAYERS": """players, people, person, player, of us, handed, folks, couples, ladies, odd|uneven number,
        large|largest|big|biggest|small group, crowd, guest, ppl, threesome, foursome, twosome, even number,
        can|may two|three|four|five|six|seven|eight play""",
    "TEAM": "team, partnership, pairs, doubles, side, two|three|four against|vs|v|versus two|three|four",
    "ALONE": """alone, solo, singles, individual, individually, cutthroat, cut throat,
        by myself|yourself|ourselves, for themselves|himself|ourselves|yourself|myself|herself,
        no team|partner, without partner|team""",
    # Points
    "POINTS": "point, pt, pts",
    "WORTH": "worth, value, count for, cost, pay, valued, go for, how many point, how much",
    "SCORE": """score, tally, total, add|count|tot|total up, calculate, scorekeeping, math, sum, figure,
        scoresheet, base, tot, add|count it|everything|them up""",
    "TOWARD": """toward, towards, count toward|towards|to, count for opening|initial|first|minimum|meld,
        reach, meet, satisfy, contribute""",
    "BONUS": "bonus, extra point, reward, premium",
    "BOOK_BONUS": "300, 500, 700, 1500",
    "MINUS": """minus, negative, subtract, deduct, deduction, count against, against, lose point, below zero,
        in hole, take away, taken off, off score|total, come off, point off, lose""",
    "LEFT": """leftover, left over, left in|with|holding, stuck, caught, remain, unplayed, card left,
        unmelded, deadwood, still have|hold, end up with, didnt play|use, never play|reach|get|use foot,
        never get to|into""",
    "PENALTY": """penalty, penalize, penalise, punish, punishment, foul, forfeit, dock, fined, infraction,
        renege, ding, fine for, consequence""",
    "MISTAKE": """mistake, wrong, wrongly, accident, accidentally, oops, error, miscount, mess|screw up, goof,
        incorrect, incorrectly, mistakenly, false, mismeld, misplay, too early|soon, not supposed to, forget,
        realize, realise, notice, discover, turn out, inadvertently, prematurely""",
    "SHORT": """short, not|without|didnt|dont|wasnt|isnt enough, didnt|dont|not|without have|having enough,
        too few|low|little, less|fewer than, insufficient, only have, not|didnt reach|meet|make, missing,
        lack""",
    "WIN": "win, winner, victory, champion, beat, loser, take game",
    "LEAD": """ahead, behind, lead, trail, catch up|them, gap, in front, standings, overtake, winning now,
        so far""",
    "TIE": """tie, tiebreak, tiebreaker, same|equal|even|identical score|total|point, dead heat, level,
        draw game, in draw, dead even, all even, all square""",
    "GAME_END": """game end|over|finish|last|done, end|finish game, end of game, game is over|done|finished,
        play|playing|go up to, play|playing until|till, first to, stop playing, target, winning|final score,
        how many deals|hands|games|rounds, how long, 5000, 7500, 8500, 10000, 12000, 15000, 20000, 25000,
        thousand, length of game, game length""",
    # Asking
    "HOW_MANY": "how many, number of, amount of, how many point",
    "LIMIT": "max, maximum, limit, most, too many, more than, ratio, outnumber, up to, cap",
    "FEWEST": "fewest, smallest, least number|amount|card, minimum number of card, few, minimum card|size",
    "MAY": "entitled, can, may, could, allow, able, legal, ok, okay, permit, possible, permissible, alright",
    "NEED": """need, require, must, have|got to, necessary, it take, gotta, mandatory, compulsory, obliged,
        obligated, forced, optional, supposed to""",
    "WHAT_IF": "what happen, what if, now what, what now, what then",
    "MEANING": "mean, what exactly, meaning, define, definition, meant, explain, purpose, called",
    "DIFFERENCE": "difference, differ, different, versus, vs, compare, similar, same as, same thing, related",
    "NOT": """not, no, never, dont, doesnt, didnt, isnt, arent, wasnt, hasnt, havent, hadnt, cant, cannot,
        without""",
    "BEFORE": "before, prior, until, yet, early",
    "ALREADY": "already, existing, previously, on table|board, our meld|book|canasta|set|kings, my kings",
    "ANOTHER": """another, second, duplicate, again, new, separate, two book|meld|canasta|set, twice,
        additional""",
    "SEVERAL": "several, multiple, more than one, combine, combination, together, combined",
    "WHOLE": "whole, entire, everything, all card, all of card, every card, all of, all",
    "EACH": "each, both, every, everyone, everybody, per, apiece",
    "ALSO": "as well, too, also, in addition, on top of bonus, plus, separately, include, inside, within",
    "COUNT": "one, two, three, four, five, six, seven, eight, nine, ten, twelve",
    "LAST_CARD": "last|final card|discard, last hand card, one card left",
    "CONCEALED": "concealed, blind, hidden",
    "VERSION": """version, variant, variation, remastered, classic, edition, preset, rule set|sheet, ruleset,
        house|table|club|family|official|different|other|own|local|special|custom|standard rule, table note,
        another|other|different way, differently, source, pagat, official, hoyle, regional, pennies""",
    "OTHER_GAME": """backgammon, bingo, blackjack, bridge, bunco, checkers, chess, cribbage, dominoes, euchre,
        gin, mahjong, mah jongg|jong, monopoly, pinochle, poker, rummikub, scrabble, skipbo, skip bo,
        solitaire, uno, whist, yahtzee, trump, bid, in|play hearts|spades, phase ten, go fish""",
    "BASICS": """overview, summary, basic, object, objective, goal, aim, accomplish, achieve, dummies,
        new player|here, beginner, newbie, introduction, intro, instruction, teach, learn, nutshell, gist,
        rundown, never play, point of game, idea, how to play, new to, how do you|i|we play, game work|about,
        first time playing, summarize, tutorial, description, describe, tell me rule,
        run|walk|talk me|us through, explain game|rule, refresher, crash course, primer, walkthrough""",
}

# Phrases that say nothing of which ruling is wanted, and whose words would mislead.
IGNORED = {
    "GAME_NAME": """hand and|n foot, hand foot, hand and|n foot canasta|remastered|rules|game|question,
        in|for|of|about hand and|n foot, when|while playing hand and|n foot, handandfoot, h and f,
        in|for hand knee and|n foot, in|for pennies from heaven, in|for remastered,
        in|for canasta, when|while playing canasta, in classic|regular|standard canasta,
        canasta game|question, game of canasta, in|for the card game, in the game of""",
    # The talk around a question. It is dropped, since “we were told” has nothing to do with table talk.
    "CHATTER": """i|we was|were|am|are told|taught, i|we have|ive|weve been told|taught|arguing, i|we heard,
        someone|somebody|friend|they|he|she told me|us, can|could you|someone|anyone tell me|us, please,
        talking about, looking for, settle argument|dispute|debate|bet, dumb|stupid|quick|silly question,
        is that|this true|right|correct|so, is it true, who is right, whos right, which is right|correct,
        i|we thought|think|believe|wonder|understand, wondering, anyone|anybody know, do you know, thanks,
        friend|friends|husband|wife|mom|mother|dad|sister|brother|aunt|grandma|people say|insist|claim|think,
        yes or no, what are|is rule on|for|about|regarding|with, whats rule on|for|about|regarding|with,
        rule on|for|about|regarding, tell me|us, someone|somebody say, actually, really""",
    # These are cards and not the game, so they stay.
    "KEEP": "my|your|his|her|their|the|a|whole hand and foot",
}

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen".split()
ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split()

# Words that are read as another, before anything else.
SHORTHAND = {
    **{str(number): word for number, word in enumerate(NUMBERS)},
    **dict(zip("1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th".split(), ORDINALS[1:], strict=True)),
    "2s": "twos", "3s": "threes", "4s": "fours", "5s": "fives", "6s": "sixes", "7s": "sevens",
    "8s": "eights", "9s": "nines", "10s": "tens", "j": "jack", "js": "jacks", "q": "queen",
    "qs": "queens", "k": "king", "ks": "kings", "deuce": "twos", "deuces": "twos", "trey": "threes",
    "treys": "threes", "wildcard": "wild", "wildcards": "wilds", "&": "and", "b4": "before", "u": "you",
    "blk": "black", "rd": "round", "rnd": "round",
}  # fmt: skip

# Forms that the stemmer cannot trace.
IRREGULAR = {
    "went": "go", "does": "do", "goes": "go", "got": "get", "gotten": "get", "took": "take",
    "taken": "take", "drew": "draw", "dealt": "deal", "laid": "lay", "threw": "throw", "thrown": "throw",
    "ran": "run", "won": "win", "held": "hold", "kept": "keep", "made": "make", "came": "come",
    "said": "say", "told": "tell", "sat": "sit", "lost": "lose", "bought": "buy", "has": "have",
    "had": "have", "forgot": "forget", "froze": "freeze", "gave": "give", "given": "give",
}  # fmt: skip

# Their endings change their meaning: “the discards” are not “to discard”.
UNSTEMMED = set(
    """threes kings discards naturals packs pairs runs straights cleans dirties reds blacks closed
    completed finished squared booked capped fined stacked doubles singles standings opener showing handed
    dirtys clubs called actually requirement differently directly separately opposition couples skipped
    missing mixed unmelded""".split()
)

# Nobody says these away from a card table.
UNMISTAKABLE = {"RED_THREE", "BLACK_THREE", "THREE", "TAKE_PILE", "ALL_WILD", "meld", "canasta"}

ARTICLES = set("a an the my our your his her their".split())
# Alone, these tell no ruling from another. They still count beside their neighbors.
STOP_WORDS = ARTICLES | set(
    """i you we do can is are it to of in if what and be that have with for on me us he she they them
    there this or so as at""".split()
)
QUESTION_WORDS = set(
    """how what whats when where which who why can may must do does is are if should rules""".split()
)
PEOPLE = set("player players people person handed adults friends ladies folks".split())
AFTER_A_COUNT = set(
    """card cards deck decks point way round rounds of pile piles stacks books melds hands teams red black
    natural naturals clean dirty""".split()
)
BEFORE_A_CARD = set("a an the one my that natural another".split())
BEFORE_A_BOOK = ARTICLES | set(
    """this that one any no each per another same first second last full clean dirty natural unnatural
    mixed pure red black wild card sevens fives closed complete completed finished concealed regular
    classic ordinary american special of from as like vs versus than to on with and or is just real called
    know make close finish define""".split()
)
