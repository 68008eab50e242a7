"""What tasks are about. Each topic has five sentences, and each sentence stars one key term."""

ADVICE = """
baking bread at home: Fresh *yeast makes the dough rise well. Weigh the *flour with care. Work the
    *dough until it feels smooth and springy. A hot *oven gives the loaf its lift. Let the *crust
    cool before you cut it.
growing tomatoes on a balcony: Pick a deep *pot with holes in the base. Rich *compost feeds the
    young roots. Give each plant six hours of *sunlight a day. Tie the main *stem to a cane. Pick
    the *fruit as soon as it turns red.
training for a first marathon: Good *shoes spare your knees a lot of trouble. Keep your *pace slow
    on long runs. Add a little *distance each week. Drink *water before you feel thirsty. A day of
    *rest is part of the plan.
preparing for a job interview: Read about the *company the night before. Have one clear *story for
    each skill. Work out your *route ahead of time. Know what *salary you can accept. Send a short
    *note of thanks afterwards.
making a household budget: Start from your real monthly *income. Pay the *rent before anything else.
    Keep each *receipt for a month. Move some *savings aside on payday. Clear the most costly *debt
    first.
settling in a new puppy: A soft *bed in a quiet corner helps. Keep to the same *routine each day.
    Offer a small *treat for good conduct. Book an early visit to the *vet. Make the first *walk
    short and calm.
learning to play the guitar: Tune each *string before you start. Learn one *chord at a time. A
    *metronome keeps your timing honest. Sore *fingers harden within a few weeks. Choose a simple
    *song that you love.
packing for a camping trip: Pitch the *tent once at home as a test. A warm *blanket is worth its
    weight. Keep a *torch where you can reach it. Carry a paper *map of the area. Check the *stove
    before you leave.
moving to a new apartment: Book the *van well in advance. Put a *label on every box. Wrap each *lamp
    in an old towel. Tell the bank your new *address. Hand back the old *keys last.
giving a short speech: Find out who your *audience will be. Settle on a single *message. A short
    *pause gives an idea room. Let your *voice reach the back row. Put one picture on each *slide.
fixing a flat bicycle tire: Take the *wheel off the frame first. Ease the inner *tube out by hand.
    Listen closely to find the *hole. Press the *patch down for a full minute. Finish the job with a
    good *pump.
sleeping better: Set your *alarm for the same hour daily. Skip *coffee after lunch. A thick *curtain
    keeps the room dark. Leave your *phone in the hall. Keep any *nap brief and early.
taking better photographs: Soft morning *light flatters most subjects. Wipe the *lens with a clean
    cloth. Look for clutter in the *background. A *tripod keeps night shots sharp. Try a low *angle
    for a change.
studying for exams: Draw up a *timetable with free days in it. Rewrite your *notes in your own
    words. A quick *quiz shows what has stuck. Take a *break every hour. Find a quiet desk in the
    *library.
keeping bees: Place the *hive out of the wind. Always wear a *veil when you inspect. Cool *smoke
    calms the colony. Check that the *queen is laying. Leave enough *honey for the winter.
running a useful meeting: Send the *agenda a day early. Keep one eye on the *clock. Write down each
    *decision as it is made. Give every *task a single owner. Share a *summary that same afternoon.
painting a room: Cover the *floor with an old sheet. Run *tape along the edges. A coat of *primer
    hides old stains. Use a small *brush for the corners. Open a *window while the walls dry.
staying safe online: Give each account its own *password. Install every *update when it arrives.
    Think twice before you click a *link. Keep a *backup in another place. Treat any urgent offer as
    a likely *scam.
cooking a big pot of soup: Soften an *onion in a little oil. Good *stock does most of the work. Add
    *salt a pinch at a time. Dried *beans need a long soak. Stir in fresh *herbs at the end.
traveling by night train: Buy your *ticket early for a fair price. The top *bunk is often the
    quietest. Keep your *passport close at hand. Pack a *snack for the small hours. Check the
    *platform again before you board.
learning a new language: Gather *vocabulary that you will really use. Let *grammar come in small
    doses. Play the *radio while you cook. A patient *tutor can spot bad habits. Nobody minds a
    strong *accent.
starting a market stall: Paint a *sign that reads well from afar. Show the *price of each item.
    Bring plenty of small *coins. A free *sample draws a crowd. Greet each *customer as a future
    regular.
"""

EXPLANATION = """
how tides work: The *moon pulls on the whole planet. Its *gravity draws the sea into two bulges.
    Each *coast passes through both in a day. The *sun adds a weaker pull of its own. A narrow *bay
    can make the rise far higher.
why volcanoes erupt: Hot *magma gathers deep under the ground. Trapped *gas pushes it upward. In
    time the *pressure cracks the rock above. Then *lava pours down the slopes. Fine *ash can drift
    for many miles.
how vaccines work: A vaccine shows the body a harmless part of a *virus. White blood *cells learn
    its shape. They make an *antibody to match. That lesson gives lasting *immunity. A later
    *booster renews it.
the printing press: Once a *scribe had to copy each page by hand. Movable *type changed all that.
    Oily *ink clung well to metal. Cheap *paper kept the cost low. Soon a *book was within common
    reach.
the water cycle: Warmth lifts *vapor from the sea. High up it cools into a *cloud. The drops grow
    and fall as *rain. Some of it soaks into the *soil. A *river carries the rest back home.
why prices rise: Shops charge more when *demand runs high. A poor harvest can cut *supply. Higher
    *wages add to the cost of goods. Over time *inflation eats into savings. A central *bank may
    then raise its rates.
how birds migrate: Shorter days in *autumn signal the time to go. Each bird stores *fat as fuel. A
    *flock saves effort by flying in formation. Some steer by the *stars at night. A quiet *marsh
    offers a place to rest.
how the internet carries a message: Each message is cut into *packets. A *router picks the next hop
    for each. Many cross the ocean by *cable. A distant *server puts them in order. Your *browser
    then shows the result.
coral reefs: A reef is built by tiny *polyps. Each lays down a cup of *limestone. Small *algae
    inside them make food. Countless *fish hide among the branches. Too much *heat turns the coral
    white.
how a jury trial works: A *judge keeps the hearing fair. Each side lays out its *evidence. A
    *witness answers under oath. The opposing *lawyer tests that account. At last the jury gives its
    *verdict.
how plants make food: A *leaf is a small green factory. Its *chlorophyll traps light. The *roots
    send up water. From these and air the plant builds *sugar. Spare *oxygen drifts out for us to
    breathe.
the Silk Road: A *caravan could spend months on the trail. Each *camel bore a heavy load. An *oasis
    gave water and news. Silk and *spices passed from hand to hand. Few *merchants ever went the
    whole way.
how airplanes fly: The *engine pushes the craft forward. Each *wing turns the air downward. That
    creates the *lift to hold it up. Smooth lines cut down on *drag. The *pilot steers with hinged
    panels.
how glaciers shape the land: Years of *snow pile up in the hills. The weight packs it into *ice.
    Trapped *rock scrapes the ground below. Slowly a wide *valley takes shape. A deep *lake often
    stays behind.
how batteries store energy: A battery holds energy in *chemical form. Its *anode gives up electrons.
    They flow round the *circuit to do work. Inside the cell *ions move to keep pace. A *charger
    drives it all in reverse.
the origins of jazz: Jazz grew out of ragtime and the *blues. A street *band could play it all
    night. The *trumpet often led the tune. Each player took a *solo in turn. Later the *radio
    spread the sound.
how thunderstorms form: Warm damp *air rises fast on a hot day. It builds a towering *cloud. Ice and
    *hail collide inside it. The charge breaks free as *lightning. Its heat makes the crack of
    *thunder.
how glass is recycled: A *truck takes the jars to a plant. A *magnet pulls out stray lids. Machines
    sort the rest by *color. A *furnace melts the crushed pieces. A new *bottle can be ready in
    weeks.
"""

STORY = """
a lighthouse keeper's last night: A *storm came in at dusk. The old man climbed the *stairs once
    more. He lit the great *lamp by hand. Far out a small *boat turned for home. At *dawn he locked
    the door and smiled.
a robot that learns to garden: The robot found a *seed in its gears. It dug a hole with a bent
    *spoon. For weeks it stood guard in the *rain. One day a green *shoot broke through. By summer
    it had *rust and roses.
a letter that arrives forty years late: The *envelope was soft with age. Its *stamp showed a
    forgotten king. Inside lay a *photograph of two sisters. The woman reached for her *coat. She
    caught the first *train north.
a blackout in a big city: The lights failed just before *supper. Someone found a *candle in a
    drawer. A shy *neighbor knocked with a pot of stew. They all climbed to the *roof. No one had
    ever seen so many *stars.
a child's first day at sea: The girl left the *harbor before sunrise. Her *uncle showed her the
    ropes. A gust filled the patched *sail. Then a *dolphin rose beside them. She came home with
    *salt in her hair.
a thief in a museum: The thief hid behind a *statue until closing. A sleepy *guard shuffled past.
    She crept up to the famous *painting. The *frame was already empty. A polite *card said she was
    too late.
a baker's unusual order: A *stranger came in at closing time. He asked for a *cake shaped like a
    town. The baker worked past *midnight. She built each *bridge out of sugar. He wept to see his
    old *school again.
a dog that rides the bus: Each day a brown dog waited at the *corner. The *driver never asked for a
    fare. It always took the same *seat. It got off at the *hospital. There an old *sailor waved
    from a window.
the first harvest on Mars: Red *dust lay thick on the glass. Inside the *dome one plant had lived.
    The *captain dug it up with care. She held a single *potato to the light. The *crew shared it
    six ways.
a chess game in the park: A *boy sat down across from the champion. He pushed a *pawn without a
    word. Soon a *crowd had gathered. The champion lost her *rook and laughed. They have met on that
    *bench ever since.
"""
