"""Office prose that surrounds the facts. It never gives a role or a figure that is asked for."""

import re
from functools import cache
from itertools import product

KINDS = ["Memo", "Minutes", "Bulletin", "Circular", "Briefing", "File note", "Report", "Digest"]

LEAD_INS = [
    *("", "", "", ""),
    "It was confirmed that ",
    "Staff are reminded that ",
    "For the record, ",
    "Please note that ",
    "Separately, ",
]

# These name a thing without saying anything of it, so that finding a name is not enough.
MENTIONS = [
    "A question about {} was held over for lack of time.",
    "The paper file on {} has been scanned.",
    "Nobody had anything new to report on {}.",
    "An outside enquiry about {} was passed to the front office.",
    "A short item on {} may appear in the next newsletter.",
    "Correspondence about {} should be copied to the records desk.",
]

# A heading, and then a sentence on each line. Braces hold alternatives.
_TOPICS = """
Building works
The {east|west|north|rear} {stairwell|corridor|entrance} will be {repainted|rewired|retiled} {next month|over the holidays|once the parts arrive}.
Contractors must {sign in at reception|wear a visitor badge|use the service lift} and {clear up|lock their tools away} before they leave.
A {leak|draught|damp patch|loose panel} was reported in the {post room|basement|kitchen|print room}, and {a repair is booked|the landlord has been told}.
{Two|Three|Four} quotes for new {blinds|carpets|radiators|ceiling lights} have come in, {none|only one} of them with a firm delivery date.
Expect some {noise|dust|disruption} on {Monday|Tuesday|Thursday} {mornings|afternoons} while the {scaffolding goes up|old ducts come out}.
The {surveyor|architect|insurer} would like another look at the {roof|boiler|drains|gutters} before anything is signed.
Anyone who {loses a desk|needs a quiet room} during the work can {book the annexe|work from home|ask the caretaker for a key}.

Training
The {first aid|negotiation|report writing|spreadsheet} course {is full|has a few places left|has been moved online} for the {spring|autumn} term.
Feedback on the last {workshop|induction day|seminar} was {warm|mixed|sparse}, and most people asked for {more practice|shorter sessions|printed notes}.
{New starters|Apprentices|Returning staff} should finish the {safety|ethics|records} module within {two|three|six} weeks.
A {lunchtime talk|reading group|practice session} on {plain writing|public speaking|time management} is planned if enough people sign up.
Certificates {can be collected from reception|are now sent electronically}, and {lost|expired} ones take about {a week|a fortnight} to replace.
The {trainer|college|course provider} has asked for {a larger room|a working projector|names in advance} next time.
Study leave {needs approval|should be requested|must be booked} well ahead, especially around {the year end|the summer break|exam season}.

Office systems
The {mail|payroll|booking|telephone} system will be down for {an hour|a morning|most of an evening} during the {upgrade|migration}.
Several people have had {fake invoices|odd calendar invitations|bogus delivery notices}, which should be {reported|deleted} without opening them.
Old {laptops|monitors|headsets|keyboards} can be left {with the help desk|in the marked crate|at reception} for {recycling|refurbishment}.
The wireless signal in the {canteen|annexe|boardroom} {is still weak|has improved|drops out at midday}, according to {a recent survey|several visitors}.
Shared folders that nobody has opened for {two|three|five} years will be {archived|made read-only} after {a final reminder|the next review}.
A trial of the new {ticketing|scanning|conferencing} software {went smoothly|turned up a few faults|has been extended by a month}.
The help desk asks callers to {restart first|note the error message|quote their ticket} so that {queues stay short|faults can be traced}.

Expenses
Claims for {meals|taxis|parking|postage} need {an itemised receipt|a short explanation} and are paid {monthly|with the next salary run}.
The finance team is {a little behind|up to date|short of hands} after the {audit|year end|change of software}, and thanks everyone for their patience.
Orders for {stationery|toner|cleaning supplies} will be {pooled|placed fortnightly} to cut {delivery charges|packaging|paperwork}.
{Petty cash|The voucher scheme|The paper claim form} is being {phased out|reviewed|simplified}, with details to follow {shortly|after consultation}.
Invoices without {an order number|a signature|a cost code} will be {sent back|put on hold}, however small the amount.
Spending on {printing|heating|couriers|subscriptions} {rose|fell} {slightly|sharply} last quarter, for reasons that are {still unclear|largely seasonal}.
Unused {travel advances|event funds|gift cards} should be returned before the {books close|quarter ends}.

Health and safety
The last {fire drill|evacuation exercise} took {four|six|nine} minutes, which the {inspector|committee} called {acceptable|too slow|an improvement}.
{Boxes|Bicycles|Trolleys|Spare chairs} keep turning up in front of the {side|rear|basement} exit and will be {removed|taken to the store}.
First aid kits have been {restocked|checked|relabelled}, apart from the one in the {van|workshop|lobby}, which {is missing|needs a new case}.
A {visitor|courier|cleaner} {slipped|tripped} near the {loading bay|front steps|lifts} but was not hurt, and {a mat|better lighting} has been ordered.
Anyone working {alone|late|at weekends} should {tell the security desk|carry a radio|sign the lobby book} on arrival.
{Eye tests|Desk assessments|Flu jabs} will be offered again {in the autumn|early next year}, by appointment only.
Near misses are worth reporting even when they seem {trivial|embarrassing|unlikely to recur}, since {patterns only show over time|they guide the inspections}.

Travel and parking
Roadworks on the {ring road|high street|river bridge} are adding {ten|twenty|thirty} minutes to the {morning|evening} journey.
The {shuttle bus|car-share scheme|cycle loan} has proved {popular|hard to run|cheaper than expected} and will {continue for now|be looked at again}.
Parking permits {expire soon|are being redesigned|must be displayed}, and the {upper|lower|gravel} car park is kept for {visitors|deliveries} on Fridays.
Rail tickets should be booked {early|through the agency|off-peak} unless {a meeting is called at short notice|there is a good reason not to}.
{Showers|Lockers|Covered racks} for cyclists {are now open|have been promised|are being repaired} behind the {main block|canteen}.
Travellers are asked to {leave an itinerary|check their insurance|confirm their hotel} before any trip of more than {two|three} nights.
In {snow|fog|high winds}, nobody is expected to {drive in|attempt the journey}, though a call to the office is appreciated.

Canteen and social
The canteen is trying a {soup|salad|noodle|bakery} counter on {Mondays|Wednesdays|Fridays} and would welcome {comments|suggestions}.
The {quiz night|book sale|sponsored walk|plant swap} raised {more than|nearly as much as} last year's for the local {hospice|food bank|school}.
{Mugs|Lunch boxes|Umbrellas} left in the {kitchen|lounge} for over a month will go to {a charity shop|lost property}.
The {choir|chess club|running group|football team} is looking for new members, and {beginners are welcome|no experience is needed}.
A vote on the {summer outing|winter dinner} ended {in a tie|with few ballots cast}, so the organisers will {ask again|decide among themselves}.
The coffee machine on the {ground|second|top} floor {has been descaled|takes cards now|is out of order again}.
Please mention {allergies|dietary needs} when booking {a working lunch|refreshments}, as the kitchen needs {a day|two days} to prepare.

Recruitment
Interviews for the {clerical|technical|graduate|seasonal} posts {begin next week|have been postponed|are nearly over}, and the field is {strong|small}.
Advertisements will {state the pay range|be written more plainly|run for longer} after comments from {applicants|the staff forum}.
Volunteers are wanted for the {careers fair|school visit|open day}, chiefly to {answer questions|set up the stand|show people round}.
References are taking {longer than usual|about a fortnight} to arrive, which has {delayed a few start dates|caused some frustration}.
Leavers most often mention {the commute|further study|family reasons} in their exit {interviews|questionnaires}.
The {welcome pack|staff handbook|induction checklist} is being {shortened|translated|brought up to date} and a draft will go round for comment.
Panels should {agree their questions beforehand|keep their notes|score independently} so that decisions can be {explained|reviewed} later.

Energy and waste
{Electricity|Gas|Water} use was {lower|higher} than in the same month last year, probably because of {the weather|longer opening hours|the new meters}.
{Batteries|Glass jars|Coffee cups|Plastic wrappers} do not belong in the {paper|compost} bin, and a whole load was refused {last week|recently}.
Motion sensors in the {corridors|washrooms|store rooms} {are working well|switch off too soon|will be fitted shortly}.
The {green team|caretaker|landlord} has suggested {solar panels|a wildflower border|rainwater butts}, but no decision is expected soon.
Please {shut windows|switch off screens|unplug chargers} before {long weekends|going home}, since small savings add up.
Collections move to {Tuesdays|Thursdays|Saturdays} {for the summer|from next month}, so bins should go out the evening before.
Surplus {furniture|shelving|packaging} will be offered to {schools|charities|neighbouring firms} before anything is thrown away.

Records and post
Boxes for {shredding|long-term storage|scanning} should be {labelled on two sides|listed in advance|taped shut} or they will not be collected.
The {morning|afternoon} post now leaves {half an hour|an hour} {earlier|later}, following a change in the courier's rounds.
A {spot check|stocktake|tidy-up} of the filing room found {several misplaced folders|little amiss|a drawer of unlabelled keys}.
Templates for {letters|agendas|cover sheets} have been {refreshed|made easier to read}, and the old ones should no longer be used.
Requests for old files take {two|three|five} working days, or longer if {the reference is incomplete|they are held off site}.
Personal parcels {clutter the post room|cannot be signed for|are accepted as a favour}, so please {collect them promptly|keep them to a minimum}.
{Borrowed|Confidential|Original} papers must be {signed out|locked away overnight|returned in person}, without exception.

Visitors and events
A party of {students|retired engineers|overseas delegates|local councillors} toured the building and asked {sharp|few|a great many} questions.
The {open evening|annual lecture|anniversary reception} will be held in the {atrium|courtyard|town hall} if {the weather holds|numbers allow}.
Hosts should {meet their guests in the lobby|send directions beforehand|return the passes}, as reception is {often busy|unstaffed at lunchtime}.
{Photographs|Slides|Recordings} from the {conference|awards night|panel discussion} will be shared once everyone has given consent.
The {banner|lectern|portable screen} went missing after the last event and turned up in {a taxi|the wrong cupboard|the canteen}.
{Step-free access|A hearing loop|An interpreter} can be arranged with {a week's|a few days'} notice.
Bookings for the large hall {clash|overlap} {now and then|far too often}, so a shared {calendar|waiting sheet} is being tried.

Working hours
The {flexible hours|compressed week|job-share} pilot has {ended|been extended|reached its halfway point}, and views on it are {divided|mostly favourable}.
Holiday requests for {August|December|the spring break} should go in {soon|by the end of the month}, so that cover can be arranged.
Timesheets are still arriving {late|unsigned|on the old form}, which holds up {overtime payments|the monthly figures}.
The building will {close early|open late|be shut altogether} on the day of the {marathon|street fair|power works}.
Meetings should {end on time|have an agenda|avoid the lunch hour}, a plea that is repeated {every year|at the forum's request}.
Up to {three|five} days of unused leave may be {carried over|given to the hardship pool} with {written agreement|due notice}.
Swaps on the {weekend|evening|on-call} rota are fine, provided that {both sides confirm them|the board is updated}.

Grounds
The {beech|willow|cherry|lime} tree by the {gate|pond|bicycle shed} {needs pruning|lost a branch in the storm|has been declared healthy}.
{Gulls|Pigeons|Swifts} are nesting above the {porch|loading bay} and must be left alone until {late summer|the young have flown}.
New {benches|planters|signposts} have been {donated|ordered|installed}, though not everyone likes the {colour|design}.
The path to the {bus stop|annexe|lower gate} {floods after rain|is poorly lit|ices over quickly}, and the council has been asked to help.
A {litter pick|bulb planting|pond clearance} is planned for {a Saturday morning|one lunchtime soon}, with gloves provided.
Neighbours have complained about {early deliveries|idling engines|the floodlights}, and {an apology|a reply} has been sent.
Mowing will be {less frequent|paused} on the {bank|far lawn} this year to see what {grows|the bees make of it}.

Public enquiries
Calls to the switchboard {peak|are heaviest} {just after opening|before lunch|on Mondays}, when waits can reach {five|eight|twelve} minutes.
Most {complaints|letters|comments} last month concerned {slow replies|confusing forms|the website}, and all have been acknowledged.
The list of common questions has been {rewritten|reordered|cut by half} with help from {the front desk|a panel of readers}.
A {thank-you card|box of biscuits|kind letter} came from a caller who was {helped after hours|talked through a form}.
Replies should {avoid jargon|give a contact name|say what happens next}, even when the answer is {no|not yet known}.
The {leaflet|recorded greeting|contact page} still gives the old opening hours and will be {corrected|replaced} {this week|shortly}.
A {satisfaction survey|comment box|call-back service} will be tried for {a month|one quarter} before any wider change.
"""  # noqa: E501


@cache
def topics() -> list[tuple[str, list[list[str]]]]:
    """Each topic's heading and its sentences, every one in all of its variants."""
    blocks = (block.splitlines() for block in _TOPICS.strip().split("\n\n"))
    return [(heading, [_variants(line) for line in lines]) for heading, *lines in blocks]


def _variants(line: str) -> list[str]:
    parts = (part.split("|") for part in re.split("[{}]", line))
    return ["".join(choice) for choice in product(*parts)]
