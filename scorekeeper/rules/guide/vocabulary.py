"""What players call things. docs/lookup.md says how to add a word.

Words are in their plain form: endings, capitals, “the” and “my” are dealt with in words.py.
Commas part the phrases; “go|get out” is two of them.
"""

CONCEPTS = {
    # Cards
    "CARD": "card",
    "RED_THREE": """red three|threes|trey|tray, three|threes of heart|diamond, heart|diamond three|threes,
        read three|threes""",
    "BLACK_THREE": """black three|threes|trey|tray, three|threes of spade|club, spade|club three|threes,
        stopper, blocker, stop|block|safe card, safe discard""",
    "THREE": "threes, trey",
    "WILD": "wild, wildcard, wild card, joker, deuce, duece, twos, two of heart|diamond|spade|club",
    "RANK": """ace, king, queen, jack, fours, fives, sixes, sevens, eights, nines, tens, k, q, j,
        face|picture|court|number|low|high|small|little card, four|eight through|thru|to seven|king,
        lil|big|paint card""",
    "PAIR": """pair, two of kind, two natural|matching, two of same|them|those|it|that, match, matching,
        two king|queen|jack|ace""",
    "SUIT": "suit, heart, diamond, spade, clubs, flush",
    # Places
    "PILE": "pile, stack, heap",
    "DISCARDS": """discards, discard|throw|throwaway|trash|junk|waste|garbage|dump pile|stack|heap, pot,
        kitty, upcard, up card, top card|discard, face up pile, throw away pile, boneyard, last discard,
        top one|two|three|five|seven, take|pick|grab|get|use discard, pick up discard, just discard|throw,
        what he|she|they discard|throw, under|below|beneath top|upcard""",
    "STOCK": """stock, stockpile, talon, draw|drawing|stock|pickup|main|center|centre pile|stack|deck,
        pick up piles, face down pile, middle""",
    "DECK": "deck, pack",
    "FOOT": """foot, feet, second|other pile|stack|packet|eleven|thirteen, other hand, second hand,
        foot pile|stack, second set of card""",
    "HAND": "hand",
    "TABLE": "table, board",
    # Melds
    "MELD": "meld, set, group, three|four of kind, triple, trio, triplet, trips, spread",
    "RUN": """runs, sequence, straight, consecutive, in row, in sequence, flush, four five six,
        five six seven, jack queen king, queen king ace, ten jack queen, six seven eight, seven eight nine,
        eight nine ten, in order of rank""",
    "BOOK": """book, canasta, canaster, seven of kind,
        closed|finished|complete|completed|full pile|meld|set|stack, close|finish|complete pile|meld|set,
        seven card pile|meld|set, pile|meld|set of seven,
        red|black|clean|dirty|natural|mixed|pure|unnatural book|pile|canasta|stack, cleans, dirties, dirtys,
        closed|finished one|ones""",
    "CLEAN": """clean, natural, pure, red book|pile|canasta|stack|meld, dirty, mixed, unnatural, impure,
        black book|pile|canasta|stack|meld, reds, blacks, natty, concealed""",
    "WILD_BOOK": """wild|joker|deuce|twos|wildcard book|canasta|pile, wild card book|canasta|pile,
        book|canasta|pile of wild|joker|deuce|twos, book|canasta of all|only wild""",
    "OPEN": """open, opener, go|gone|get|come|going|be|are|were down, come in, get in game,
        start|started|begin melding, initial|first|opening|starting meld|lay|laydown|play|drop,
        first lay|put down, break in|ice, qualify, initial, entry, buy in, ante, make|meet count,
        lay down amount|number|count|requirement, laydown amount|number|count|requirement,
        meld amount|number|requirement, get on board|table, go on board, get us|me in""",
    "MINIMUM": "minimum, min, threshold, requirement, ladder, at least, reach",
    "LAY": "lay, laydown, lay|put|set|play down, put, place, drop",
    "ADD": "add, extend, join, lay off, play|put|build on|onto, tack, eighth, hit on",
    # Moves
    "TAKE": """take, pick, pickup, grab, scoop, buy, steal, claim, snag, nab, snatch, swipe, collect, pick up,
        dig, raid, fish""",
    "DRAW": "draw, pull, draw from",
    "DISCARD": "discard, throw, toss, dump, chuck, ditch, pitch, get rid, throw away|out",
    "FREEZE": "freeze, frozen, unfreeze, block, lock, unblock",
    "GO_OUT": """goout, float, floater, end round|hand, round|hand end|over, finish round|hand,
        close out|round|hand, round|hand is over, out first, you|we|i out, take|put us|me out, call it,
        shut out, go owt, end this, out bonus, go|gone|going|get|be|am|im|is out""",
    "RUN_OUT": """run|running|runs out|dry|low, out of card, no more card, no card left, exhaust, deplete,
        empty, gone, use|used up, nothing|none left, not enough card, no card, all drawn, dry,
        nothing to draw, any card left, any more card, anything left, low on card, kaput,
        burn|go through whole|all|entire, burn through, run outta, outta card, be|am|im|is|are out of card""",
    "SHUFFLE": "shuffle, reshuffle",
    "DEAL": "deal, dealer, redeal, misdeal, pass|hand|give out, set up, setup, dish|dole out, distribute",
    "CUT": "cut, lift, grab, pick, pull, take, count out",
    "EXACT": """exact, exactly, perfect, perfectly, spot|dead|right on, right|correct number|amount, nail,
        bang on, on nose|dot|money, lucky, precisely""",
    "PACKET": "twentytwo, twentysix",
    "PEEK": "look, peek, peep, see, check",
    "ASK": """ask, partner|partners ok|okay, permission, permit, agree, refuse, consent, approve, approval,
        say no|yes, veto, may i""",
    "TALK": "talk, tell, signal, hint, discuss, communicate, chat, announce, advice, advise, coach",
    "SIT": "sit, seat, across, opposite",
    "ARRANGE": """arrange, arrangement, layout, lay out, organize, organise, display, fan, square, sideways,
        crosswise, position, mark, indicate, show, tidy, stacked, tell apart, horizontal, table setup|set,
        set up table, look like, group together, keep track of book, spread out, neat,
        lay book|meld|them|it|card out""",
    "FIRST": """who|player|team|side|person start|begin|lead, first player|turn|to play, starting player,
        lead off, start off, whose start|lead, first go, first player|person, go|play|start|begin first,
        whos first, who is first, kick off, up first, have lead, who have first""",
    "TURN": "turn, whose go, on go, each|per go, move, end turn, finish turn, its go, is go, first thing",
    "DIRECTION": """clockwise, counterclockwise, anticlockwise, direction, which way, left or right,
        order of play, next player, go|move|pass|play to left|right, turn order|sequence,
        sequence of play|turn, who is next, whos next, go next, play go|move|pass left|right,
        which direction""",
    # People
    "PARTNER": "partner, teammate, team mate, pard, partnership",
    "PLAYERS": """players, people, person, player, of us, handed, folks, couples, friends, ladies,
        odd|uneven number, extra player|person, large|largest|big|biggest|small group, group of, crowd, guest,
        ppl, men, women, guys, gals, threesome, foursome, twosome, fivesome, show up, even number""",
    "TEAM": """team, partnership, pairs, doubles, sides, two|three|four against|on|vs|v|versus two|three|four,
        odd|uneven number""",
    "ALONE": """alone, solo, singles, individual, individually, cutthroat, cut throat,
        by myself|yourself|ourselves, for themselves|himself, on own, for ourselves|yourself|myself|herself,
        no team|partner, without partner|team""",
    # Points
    "POINTS": "point, pt, pts",
    "WORTH": "worth, value, count for|as, cost, pay, valued, go for",
    "SCORE": """score, tally, total, add|count|tot|total up, calculate, scorekeeping, math, sum, figure,
        scoresheet, counting, base, tot, add|count it|everything|them up""",
    "BONUS": "bonus, extra point, reward, premium",
    "MINUS": """minus, negative, subtract, deduct, deduction, count against, against, lose point, below zero,
        in hole, take away, taken off, off score|total, come off, eat""",
    "LEFT": """leftover, left over, left in|with|holding, stuck, caught, remain, unplayed, card left,
        unmelded, deadwood, still have|hold, end up with, didnt play|use, never play|reach|get|use foot,
        never get to|into""",
    "PENALTY": """penalty, penalize, penalise, punish, punishment, foul, forfeit, dock, fined, infraction,
        renege, ding, fine for""",
    "MISTAKE": """mistake, wrong, wrongly, illegal, accident, accidentally, oops, error, miscount,
        mess|screw up, goof, cheat, incorrect, incorrectly, mistakenly, false, bad, out of turn, mismeld,
        misplay, invalid, too early|soon, not supposed to, shouldnt have, break|broke rule, forget to,
        jump gun""",
    "SHORT": """short, not|without|didnt|dont|wasnt enough, didnt|dont|not|without have|having enough,
        too few|low|little, under, below, less than, insufficient, only have, not reach|meet,
        didnt reach|meet|make""",
    "WIN": "win, winner, victory, champion, beat, loser, take game",
    "TIE": """tie, tiebreak, tiebreaker, same|equal|even|identical score|total|point, dead heat, level,
        draw game, in draw, dead even, all even, all square""",
    "GAME_END": """game end|over|finish|last|done, end|finish game, end of game, game is over|done|finished,
        play|playing|go up to, play|playing until|till, first to, stop playing, how many deals|hands|games,
        target, winning score, final score, how long, 5000, 7500, 8500, 10000, 12000, 15000, 20000, 25000,
        thousand, length of game, game length, when is it over, when do it end, when do we stop""",
    "ROUND": "round",
    # Asking
    "HOW_MANY": "how many, number of, amount of, #, how many can",
    "HOW_MUCH": "how much",
    "LIMIT": "max, maximum, limit, most, too many, more than, ratio, outnumber, up to, cap",
    "NEED": "need, require, must, have to, necessary, enough, it take, gotta, mandatory",
    "WHERE": "where",
    "NUMBER": "one, two, three, four, five, six, seven, eight, nine, ten, twelve, odd",
    "HAND_SIZE": "eleven, thirteen, fifteen",
    "LADDER": """fifty, sixty, ninety, onetwenty, onefifty, 25, 30, 35, 40, 45, 55, 65, 70, 75, 80, 85, 95,
        105, 110, 115, 125, 130, 135, 140, 145""",
    "LAST_CARD": "last|final card|discard, last hand card",
    "VERSION": """version, variant, variation,
        house|table|club|family|official|different|other|own|local|special|custom rule, remastered, classic,
        edition, preset, pennies, pennies from heaven, rule set|sheet, ruleset, table note, notes,
        red and black rule|version|game, which|whose rule, another|other|different way, differently,
        back home, source, rule come from, change rule, triple play, standard rule, what rule are we, pagat,
        what rule is|are|do|does, official, hoyle, regional, more than one way, ways to play,
        rule i|we know|learn|use, not rule, arent rule, how we play, way we play, knee and foot, hand knee,
        not how we""",
    "BASICS": """overview, summary, basic, object, objective, goal, aim, purpose, new player|here,
        point of all|this|it, whole thing, general, get started with game, beginner, newbie, introduction,
        intro, instruction, teach, learn, nutshell, gist, rundown, never play, point of|in game, idea,
        how to play, new to, how do you|i|we play, game work|about, first time playing, summarize, tutorial,
        trying to do, refresher, run|walk|talk me|us through, explain game|rule|everything, basic rule,
        what is this game, how does it work, short version, kind|sort|type of game, should i know,
        supposed to do|be, first time, forget how|rule, remember how, sum up game|rule|it, it all work,
        describe game|it, crash course, no clue|idea, whats going on, primer, walkthrough, explain it|this""",
    "EVERYTHING": """everything, all card, all of card, every card, whole hand, entire hand, last of card,
        all of""",
    "BOOK_BONUS": "300, 500, 700, 1500",
    "FEWEST": "fewest, smallest, least number|amount|card, minimum number of card, few, minimum card|size",
    "INSIDE": "inside, within, as well, too, also, in addition, on top of bonus, plus, separately",
    "FINISH": "finish, end, done, over",
    "NOBODY": "nobody, no one, noone, none of us, neither, anyone, anybody",
    "AFTER_ROUND": "end of round|hand, after round|hand, after someone|somebody go out",
    "GAME_NAME": "hand and|n foot, hand foot, handandfoot",
}

# Nobody says these away from a card table, so strange words beside them do not matter.
TELLING = {"RED_THREE", "BLACK_THREE", "THREE", "DISCARDS", "WILD_BOOK", "GAME_NAME", "CARD"}
TELLING |= {"meld", "canasta", "joker", "deuce", "wilds", "discard", "dealer", "partner", "dirty"}
# And these say nothing about the subject.
VAGUE = {
    "HOW_MANY",
    "HOW_MUCH",
    "NEED",
    "WHERE",
    "NUMBER",
    "LIMIT",
    "PEEK",
    "TALK",
    "CUT",
    "TAKE",
    "LAY",
    "ADD",
}
# Asked about, these bring the line that speaks of them to the top of its topic.
DETAILS = {
    "ADD",
    "ASK",
    "BLACK_THREE",
    "BOOK",
    "DIRECTION",
    "FIRST",
    "FOOT",
    "FREEZE",
    "LAST_CARD",
    "OPEN",
    "PARTNER",
}
DETAILS |= {"RED_THREE", "RUN", "SIT", "TALK", "TIE", "WILD", "WILD_BOOK", "top"}

# Other forms that no ending explains.
FORMS = {
    "go": "went goin",
    "get": "got gotten gettin",
    "take": "took taken",
    "draw": "drew",
    "deal": "dealt delt",
    "lay": "laid layed",
    "throw": "threw thrown",
    "run": "ran",
    "win": "won",
    "hold": "held",
    "keep": "kept",
    "make": "made",
    "come": "came",
    "say": "said",
    "tell": "told",
    "sit": "sat",
    "lose": "lost loose",
    "buy": "bought",
    "have": "has had",
    "forget": "forgot",
    "freeze": "froze",
    "give": "gave given",
    "you": "u",
    "penalty": "penalties",
    "red": "rd",
    "black": "blk",
    "three": "thre tree",
}

# Known, so never taken for a misspelling or a strange word.
ORDINARY = """
able about above absolutely abt accept act actually afraid after afternoon afterwards again ago agreed ahead
all allow almost along already alright also although always am among amount and another answer any anybody
anyhow anymore anyone anything anyway apart app appear apply approach are arent argue arguing argument around
as at attempt aunt automatic automatically available aware away awful b back basically bc be because become
been before begin beginning behind being believe beside best bet better between beyond big bit both bother
bottom boy brain brand bring broke brother brought build bunch busy but by call came can cannot cant care
carry case cause certain chance change choice choose chose claims clarify clear close club colour come common
completely confuse consider continue correct could couldnt count couple course cousin cover crash crazy
curious current currently cuz dad daughter dear debate decide deep define definitely definition depend
describe detail determine did didnt differ difference different directly disagree dispute do does doesnt doing
done dont double doubt down dumb dunno during each earlier early earn easy effect eh either else end entire
equal especially even evening eventually ever every everybody everyone everything example except expect
experience explain extra face fact fail fair fall family far fast feel fella few fewer fight fill finally find
fine finish first fit fix folk follow for force form forward found four free friend friendly from full fun
further gain gal game generally get girl give glad go going gonna good gosh gotta grab granddaughter grandma
grandpa grandson great group guess guy had hafta half handle hang happen happy hard have havent he hear heard
heated heck hed hello help here hers herself hes hey hi high higher highest him himself hit hmm hold home
honest honestly hope how howd however howre hows hubby huge huh hurry husband hw i id idk if ill im
immediately important impossible in include inside insist insisting instance instantly instead interested into
involve is isnt issue it item itll its itself ive job jump just keep kid kind kinda knew know known lack lady
large last late lately later law lead leading learn leave left legal lemme less let lets like line list little
live lol long longer lose lost lot love low lower lowest luck main make man many mate matter may maybe me mean
meaning meant meet men mention middle might mind mine minute miss mom moment more mother much myself n nah nay
near nearly neighbor neighbour neither nephew never new next nice niece night no nobody none nope normal
normally not note nothing notice now obligated obliged obviously occur of off offer often oh ok okay old on
once ones only onto opponent opposing option optional or order original other otherwise ours out outside outta
over overall owe own pal part particular pass past people per period permitted piece plan play please plenty
pls plus plz position possible ppl prefer present pretty prevent previous prior probably problem procedure
proceed process proper properly provide purpose question quick quickly quite r raise rather rd reach ready
real really reason recall receive regard regarding regular relate remember remind remove repeat replace
require respond rest restrict restriction result return rid right rise rotate row rule s safe same save saw
say second seem seen sense separate separately serious settle several sez shall share she shed shes should
shouldnt side silly simple simply since single sir sister situation size slow small smart so some somebody
somehow someone something sometimes somewhere son soon sorry sort sound special specific split spot stand
standard start state stay step stick still stop straight strange strategy stuff stupid successful such
suddenly suggest suppose supposed sure swear swears switch system t tall taught technically term terms than
thank thanks that thatll thats theirs them then there theres these they theyd theyre theyve thing think third
this those though thought three through thus thx till time tip to today together told tonight too top toward
towards train treat trouble true truly try twice type typical typically um unable uncle understand unless
unsure until up update upon ur us use using usual usually valid various versus very view vs wait walk wanna
want warn was wasnt wat watch way we wed week weird well went were weve what whatd whatever whatre whats when
whenever whens whereas wheres wherever whether which while whn who whoa whod whoever whole whos whose why wide
wife will wise wish with within without woman women wonder wont word work worry worse worst would wouldnt
write wrote wut ya yall yay yeah year yep yes yesterday yet you young youre yours yourself zero
"""

# Other subjects, and everyday words that are one letter from ours.
ELSEWHERE = """
account ache airport appointment bake bank baseball basketball bathroom battery bed beer bill bingo birthday
blackjack boil bowl bridge bus cake camera capital car cat channel charger checkers chess chicken christmas
church coat coffee cold computer cook cookie cribbage cup dentist dinner doctor dog door drink egg election
email euchre exit flight food football garden gas glasses golf hat highway hockey homework hotel hungry hurt
inch joke knit laundry library light lottery lunch mahjong mail market mayor meal medicine meeting meter mile
milk minister money monopoly mount mountain movie music nap news novel oil ounce oven pain park parking
password phone pie pill pinochle pizza plane plant poker pool president price printer rain read recipe rent
repair restaurant restroom ride salmon sandwich sang school scrabble series shoe shop sing sleep snack snow
soccer sock song sore sport stamp station store supper tablet tax taxi tea television tennis thermostat ticket
tire tired toilet traffic turtle tv uber uno vacation volume water weather weight wifi window wine world
yahtzee yard
"""
