# Written by scripts/words.py from the source. docs/languages.md says how to translate it.

## assets/lessons/01-sand-slope.ron

how-steep-does-sand-stand = How steep does sand stand?
pour-a-pile-until-its-sides = Pour a pile until its sides slide, and measure the angle they keep.
however-much-you-pour-a-sand = However much you pour, a sand pile gets no steeper than a certain angle. What angle?
pour-until-sand-slides-past-the = Pour until sand slides past the mark
poured = poured
sand-poured = Sand poured
friction-angle-2 = Friction angle φ
f-tan-tan-at = F = tan φ / tan β = 1 at β = φ
weight-drives-a-layer-down-the = Weight drives a layer down the slope and also presses it on, so the size of the pile cancels out.
aim-dry-sand-has-friction-and = Aim. Dry sand has friction and no cohesion, so there is a steepest angle, and it does not depend on the size of the pile.
before-you-run-it-ask-whether = Before you run it, ask whether a bigger pile will be steeper, flatter or the same, and collect an angle from everyone. Draw the guesses on the board as slopes.
the-first-run-pours-too-little = The first run pours too little. The mound stays gentle and nothing slides. Raise the amount to about 55 m³ and watch the plot: the angle climbs, then levels off while sand keeps coming. Repeat with more sand, then with another friction angle. A soil probe on the flank shows the factor of safety falling to 1 and staying there.
why-a-layer-of-weight-w = Why. A layer of weight W on a slope β is pulled along it by W sin β, and held by at most W cos β tan φ. Their ratio is the factor of safety, tan φ / tan β. W cancels.
discuss-why-can-a-sandcastle-have = Discuss. Why can a sandcastle have upright walls? (Damp sand has cohesion.) Would the angle differ on the Moon? (Gravity cancels too.) Pour real sand or rice onto paper and measure it.
limits-moving-sand-is-given-half = Limits. Moving sand is given half a degree less friction than sand at rest, and it carries some momentum, so the pile ends a little flatter than φ. The sand is a continuous layer, with no grains.
gravel-has-a-friction-angle-of = Gravel has a friction angle of 38°. How wide is the foot of a cone of it 3 m high?
tan-about-m = 2 × 3 / tan 38°, about 7.7 m.
a-bank-of-dry-sand-with = A bank of dry sand with φ = 33° stands at 25°. Find its factor of safety.
would-the-same-sand-stand-more = Would the same sand stand more steeply on the Moon?
no-gravity-scales-the-pull-and = No. Gravity scales the pull and the friction alike.
left = left
right = right
mark = mark

## assets/lessons/02-wet-slope.ron

why-rain-starts-slides = Why rain starts slides
a-sandy-bank-that-stands-when = A sandy bank that stands when dry. Rain on it, and find how wet it is when it goes.
this-bank-is-safe-when-dry = This bank is safe when dry (0%). How soaked will it be at the moment it slides?
make-the-bank-slide = Make the bank slide
rain-2 = rain
slope-3 = Slope β
water-between-the-grains-carries-part = Water between the grains carries part of their weight. That takes away friction, and none of the pull downhill.
aim-rain-brings-a-slope-down = Aim. Rain brings a slope down by raising the pressure of the water in its pores, and not by making it slippery or heavy.
ask-first-how-rain-could-start = Ask first how rain could start a slide, and list the answers. Then ask for the moisture at which this bank will go.
the-first-shower-is-too-light = The first shower is too light: the factor of safety sinks, and stays above 1. Raise the rain to 60 mm/h. The run ends its measurement at the first movement, and the slide plays on. Try heavier rain: the bank goes sooner, but at the same moisture. Then change the slope, and look for the steepest one that no rain can bring down (about 17°).
why-friction-depends-on-how-hard = Why. Friction depends on how hard the grains press on each other, which is their weight less the water pressure. With a share m of the layer soaked, F = (1 − m·γw/γ)·tan φ / tan β. Here the soil weighs 1.9 times as much as water, and φ is 33°. Set F to 1 and solve for m.
discuss-why-do-retaining-walls-have = Discuss. Why do retaining walls have drain holes? Why do slides follow the clearing of a forest? Paint rooted soil on half the bank before a run, and compare.
limits-the-land-is-in-time = Limits. The land is in time-lapse: each second stands for a quarter of an hour. The soil's weight is held constant, and the formula is for shallow slides only.
sand-with-is-times-as-heavy = Sand with φ = 33° is 1.9 times as heavy as water. Find the factor of safety of a 20° bank when dry, and when soaked.
and-4 = 1.78, and (1 − 1/1.9) × 1.78 = 0.85.
what-is-the-steepest-bank-of = What is the steepest bank of it that stands when soaked?
tan-tan-so-about = tan β = 0.474 × tan 33°, so about 17°.
name-two-ways-to-make-a = Name two ways to make a wet bank safer without flattening it.
drain-it-or-plant-it = Drain it, or plant it.

## assets/lessons/03-fill-reservoir.ron

filling-a-reservoir = Filling a reservoir
rain-on-a-whole-valley-runs = Rain on a whole valley runs down into one lake. How much arrives?
the-valley-covers-m-given-the = The valley covers 4225 m². Given the rain and its time below, how much water will it hold?
fill-the-lake-to-m-at = Fill the lake to 2 m at the gauge
rain-i = Rain i
time-t = Time t
a-few-centimeters-of-rain-make = A few centimeters of rain make a deep lake, because the valley is so much wider than the lake.
aim-water-is-conserved-what-falls = Aim. Water is conserved: what falls on a catchment ends in its lake. It is also practice in converting units.
the-rain-here-is-hugely-sped = The rain here is hugely sped up. One millimeter a second is 3600 mm/h, so ten seconds stand for an hour of steady rain. Have the class work out the first prediction on paper. An easy slip is to leave the rain in millimeters, which gives a thousand times too much.
run-it-and-look-at-the = Run it, and look at the plot: a straight line while it rains, and level afterward. Its slope is i·A. Then set the task, which is to fill the lake to the mark. Let groups choose different pairs of i and t with the same product, and compare their volumes.
why-in-a-time-t-the = Why. In a time t the rain lays a depth i·t on every square meter of the map, whatever its slope. So V = i·A·t.
discuss-twice-the-rain-does-not = Discuss. Twice the rain does not give twice the depth at the gauge. Why? (The lake widens as it rises; a cross-section shows its shape.) Why does the gauge keep rising after the rain stops? How much falls on your school's roof in a year?
limits-nothing-soaks-in-or-evaporates = Limits. Nothing soaks in or evaporates, and the map's edges are walls. A real catchment delivers only a part of its rain. The survey adds up the water on every cell, puddles included.
rain-of-mm-h-falls-for = Rain of 20 mm/h falls for 3 hours on a roof of 100 m². How much water is that?
the-same-storm-falls-on-a = The same storm falls on a rocky valley of 2 km². How far does a lake of 40,000 m² rise?
why-would-a-wooded-valley-give = Why would a wooded valley give less?
some-soaks-in-some-stays-on = Some soaks in, some stays on the leaves, and the rest arrives later.
valley = valley

## assets/lessons/04-wave-speed.ron

how-fast-is-a-wave = How fast is a wave?
time-a-long-wave-between-two = Time a long wave between two gauges, in shallow water and in deep.
a-long-wave-comes-in-from = A long wave comes in from the left. At the depth set below, how fast will it travel?
get-it-from-gauge-to-gauge = Get it from gauge to gauge in under 6 s
depth-h = Depth h
wave-height = Wave height
of-h = % of h
a-long-wave-moves-the-water = A long wave moves the water all the way down, so the depth sets its speed. A tall wave outruns the formula.
aim-a-wave-much-longer-than = Aim. A wave much longer than the water is deep travels at √(g·h). The wave travels; the water does not.
ask-for-the-speed-in-m = Ask for the speed in 1 m of water, and whether it will beat a walker (1.4 m/s) or a cyclist (6 m/s). Ask also what would make it faster. Note whether anyone says the depth.
the-stopwatch-starts-as-the-wave = The stopwatch starts as the wave lifts the near gauge and stops as it lifts the far one, and the ruler gives the distance. Run depths of 1, 2, 3 and 4 m, and plot speed against depth on the board. Four times the depth gives twice the speed. Watch the buoys: they rise and shift a little, and the wave leaves them behind.
then-raise-the-wave-to-of = Then raise the wave to 30% of the depth. Its crest rides in deeper water than its foot, so it catches up, the front steepens, and the measurement leaves the formula. That is how waves break, and it shows that a formula has a range.
discuss-the-pacific-is-about-m = Discuss. The Pacific is about 4000 m deep. How fast is a tsunami there? (Some 200 m/s.) Why do waves turn to face a beach?
limits-short-waves-whose-speed-depends = Limits. Short waves, whose speed depends on their length, have their own lesson. The gauges read 20 times a second, so the time is good to about 1%.
how-fast-does-a-long-wave = How fast does a long wave travel in 2.5 m of water?
about-m-s = √(9.81 × 2.5), about 5 m/s.
how-long-does-a-tsunami-take = How long does a tsunami take to cross 7,000 km of ocean 4,000 m deep?
at-m-s-nearly-hours = At 198 m/s, nearly 10 hours.
a-wave-takes-s-to-run = A wave takes 10 s to run along a canal 30 m long. How deep is the canal?
about-m = 3² / 9.81, about 0.9 m.
near = near
far = far
course = course

## assets/lessons/05-overhang.ron

the-longest-overhang = The longest overhang
build-a-concrete-ledge-out-from = Build a concrete ledge out from a wall until its own weight snaps it.
this-ledge-of-plain-concrete-carries = This ledge of plain concrete carries only itself. How long will it be when it snaps?
build-out-until-it-snaps = Build out until it snaps
build-out-to = Build out to
thickness-h = Thickness h
twice-the-length-is-twice-the = Twice the length is twice the weight on twice the lever. The top of the root cracks when σ reaches 3 MPa.
aim-bending-stress-grows-with-the = Aim. Bending stress grows with the square of the length, so every material has a longest overhang, and a model that works may fail when it is scaled up.
ask-for-the-length-at-which = Ask for the length at which a ledge 20 cm thick will snap, and where. Ask whether a wider one would reach farther.
the-first-run-stops-at-m = The first run stops at 2 m. Read the stress at the root (about 1.4 MPa), tell the class that concrete cracks at 3 MPa, and let them predict again. Those who scale in proportion will say over 4 m. Then build out to 5 m. The plot is a parabola, and the ledge goes at about 2.9 m. Change the width: nothing changes. Double the thickness: it reaches only 1.4 times as far.
why-the-ledge-weighs-g-b = Why. The ledge weighs ρ·g·b·h·L and its middle is L/2 out, so the moment at the root is ρ·g·b·h·L²/2. A rectangle resists with b·h²/6. Their ratio is σ = 3·ρ·g·L²/h, and the width b cancels.
discuss-where-would-you-put-steel = Discuss. Where would you put steel bars in a balcony? (At the top, where it is stretched.) Why are an elephant's legs so thick? Try it with dry spaghetti over the edge of a desk.
limits-the-ledge-grows-cm-at = Limits. The ledge grows 5 cm at a time, and a slight overload takes a moment to break it, so the measurement runs a little long.
concrete-weighs-kg-m-find-the = Concrete weighs 2,400 kg/m³. Find the stress at the root of a ledge 1 m long and 0.1 m thick.
about-mpa = 3 × 2,400 × 9.81 × 1 / 0.1, about 0.7 MPa.
a-ledge-snaps-at-m-how = A ledge snaps at 3 m. How thick must one be to reach 6 m?
four-times-as-thick = Four times as thick.
a-model-is-built-again-ten = A model is built again ten times as large in every direction. What becomes of the stress?
it-is-ten-times-as-great = It is ten times as great.
ledge = ledge
root = root

## assets/lessons/06-fatigue.ron

small-loads-that-break-things = Small loads that break things
push-a-post-to-and-fro = Push a post to and fro with less than it can bear, and count the pushes.
one-push-of-snaps-this-post = One push of 100% snaps this post. Pushed to and fro at 70%, how many cycles will it last?
break-it-with-less-than-its = Break it with less than its breaking load
load-2 = load
load-level = Load level
each-cycle-uses-up-n-of = Each cycle uses up 1/N of the post's life. A little less load gives a far longer life.
aim-a-load-that-is-safe = Aim. A load that is safe once can break a part when it is repeated, and the life depends very steeply on the load.
hand-out-paper-clips-nobody-can = Hand out paper clips. Nobody can pull one apart, and anybody can break one by bending it to and fro. Then ask for the number of cycles at 70%.
the-post-is-pushed-five-times = The post is pushed five times a second, and the stopwatch stops when it breaks. The first run, at 40%, seems to do nothing: by the formula it would take twelve hours. Go to 70%, then 75, 80 and 68. Plot load against cycles, first on plain axes and then with both logarithmic, where the points fall on a line. That is the S-N curve.
why-each-cycle-does-a-little = Why. Each cycle does a little damage, which does not heal. Miner's rule adds up 1/N for each cycle and expects a break when the sum reaches 1. The plot shows that sum. Below the endurance limit, 30% here, cycles do no damage.
discuss-going-from-to-makes-the = Discuss. Going from 70% to 63% makes the life four times as long. What does that say about overloaded trucks on a bridge? Why are aircraft inspected after a number of flights, and not of years?
limits-the-curve-is-illustrative-and = Limits. The curve is illustrative, and it is the simulation's own rule: the lesson shows the rule applied to stresses that are computed and counted. Real lives scatter tenfold between like specimens.
how-many-cycles-does-the-post = How many cycles does the post last at 50% of its breaking load?
about = 0.5^−13.4, about 11,000.
the-load-is-cut-by-a = The load is cut by a tenth. How many times longer does it last?
about-four-times = 0.9^−13.4, about four times.
it-lasts-cycles-at-and-has = It lasts 120 cycles at 70%, and has had 60. How many are left at 50%?
half-of-its-life-is-used = Half of its life is used, so about 5,400.
foot = foot

## assets/lessons/07-safety-factor.ron

is-a-factor-above-safe = Is a factor above 1 safe?
a-hundred-like-brackets-each-stronger = A hundred like brackets, each stronger than the average load. The loads are not all average.
each-bracket-is-stronger-than-the = Each bracket is stronger than the average load by the factor below. How many of the 100 will fall?
find-a-factor-at-which-at = Find a factor at which at most 10 fall
safety-factor-f = Safety factor F
scatter-of-loads = Scatter of loads
p-f-scatter = P = 1 − Φ((F − 1) / scatter)
a-factor-compares-averages-what-fails = A factor compares averages. What fails is the tail, and how thick that is depends on the scatter.
aim-a-factor-of-safety-above = Aim. A factor of safety above 1 is no guarantee. The chance of failure depends on the factor and on how much things vary.
say-that-every-bracket-is-stronger = Say that every bracket is 10% stronger than the load it was designed for, and ask how many will fall. Then point out that the blocks differ in size, as real loads do.
run-it-about-a-third-fall = Run it: about a third fall. Let the class raise the factor until no more than ten do, and then until none does. Now change the scatter at a fixed factor. With 5% scatter a factor of 1.15 loses none, and with 30% a factor of 1.5 still loses five.
why-the-loads-follow-a-bell = Why. The loads follow a bell curve whose standard deviation is the scatter. A bracket falls when its load is more than F times the average, which is (F − 1)/scatter deviations above it. Φ gives the share of the curve below that point.
discuss-none-out-of-fell-would = Discuss. None out of 100 fell: would you ride in a lift built that way? Why do codes ask a larger factor of wood and soil than of steel? The third star of each challenge asks this same question.
limits-the-loads-are-spread-evenly = Limits. The loads are spread evenly over the curve and not drawn at random, so the count is steadier than a real sample's. It moves in whole brackets, so with fewer than ten down it cannot match within 5%.
loads-scatter-by-of-their-mean = Loads scatter by 15% of their mean. About how many of 100 brackets fall at F = 1.15?
that-is-one-deviation-so-about = That is one deviation, so about 16.
with-that-scatter-what-factor-leaves = With that scatter, what factor leaves about 2 in 100 falling?
two-deviations-f = Two deviations: F = 1.3.
why-do-half-fall-at-f = Why do half fall at F = 1, when the calculation says that they just hold?
it-uses-the-mean-load-and = It uses the mean load, and half of the loads are greater than that.
yard = yard

## assets/lessons/08-stiff-tether.ron

why-a-stiff-tether-explodes = Why a stiff tether explodes
weights-hang-still-on-ever-stiffer = Weights hang still on ever stiffer tethers. Take the solver's substeps away, and some fly apart.
the-tethers-run-from-kn-m = The tethers run from 22 kN/m on the left to 98 on the right. Without substeps, how stiff is the first to explode?
make-a-tether-explode = Make a tether explode
substeps = substeps
solver-substeps = Solver substeps
mass-m = Mass m
the-solver-holds-a-force-for = The solver holds a force for a whole tick of 1/120 s. If that throws the weight past where it began, each tick overshoots more.
aim-a-simulation-moves-in-steps = Aim. A simulation moves in steps, and it can be wrong for reasons that have nothing to do with the physics.
run-it-as-it-is-and = Run it as it is, and nothing happens, which is right: a weight on a tether hangs still. Explain that the computer finds each force, holds it for 1/120 s, and looks again. Ask which tethers will suffer if it may not take smaller steps. Take a vote: soft or stiff?
turn-the-substeps-off-the-stiff = Turn the substeps off. The stiff end of the row flies apart and the soft end hangs on, with a sharp border between them. Change the mass, and the border moves in proportion.
why-a-weight-that-is-x = Why. A weight that is x too low is pulled up with k·x for the whole step. If k is large, it ends farther above its place than it was below, and the next step is worse. The error grows once √(k/m)·Δt passes 2, that is, above k = 4m/Δt². Substeps cut Δt until the product is small.
discuss-where-did-the-energy-come = Discuss. Where did the energy come from? (From nowhere, which is how you know it is an error.) How would you tell such an error from a real effect? (Halve the step: a real effect stays.) The record of this run carries a warning that the safeguard was off.
limits-the-tethers-are-kn-m = Limits. The tethers are 2 kN/m apart, which is the resolution of the measurement. They push as well as pull, like rods. One that can go slack only chatters at these stiffnesses.
with-steps-of-s-what-is = With steps of 1/120 s, what is the stiffest tether that is stable under 2 kg?
the-step-is-halved-how-much = The step is halved. How much stiffer may the tether be?
four-times = Four times.
a-result-changes-when-the-step = A result changes when the step is halved. What does that tell you?
that-the-step-was-too-long = That the step was too long, and the result was partly an error.
snapped = snapped

## assets/lessons/09-settled-pile.ron

when-is-a-pile-settled = When is a pile settled?
drop-tubes-in-a-basket-looking = Drop tubes in a basket. Looking still, and weighing the right amount, are not enough.
each-tube-has-a-mass-of = Each tube has a mass of 30 g. Once the pile has settled, what force will the basket carry?
get-the-pile-to-settle = Get the pile to settle
tubes-2 = tubes
the-forces-balance-long-before-the = The forces balance long before the pile is at rest. Settled means that speed, spin and drift all stay tiny for a whole second.
aim-saying-that-something-is-at = Aim. Saying that something is at rest needs a test with numbers in it, and balanced forces are not that test.
ask-how-the-class-would-prove = Ask how the class would prove that a pile has stopped moving, and write the ideas down. Then ask what a scale under the basket will read.
the-first-run-has-no-rolling = The first run has no rolling friction. The scale agrees with n·m·g, and yet the task fails: some tubes are still rolling after five seconds. Newton's first law allows that, since balanced forces mean steady motion, and not no motion. Give the tubes 0.5 mm of rolling friction and run it again. Open the instruments to compare the plots of weight and of speed, then look for the least friction that settles the pile.
the-test-for-the-whole-of = The test. For the whole of the last second, no tube may move faster than 20 mm/s, spin faster than 0.5 rad/s, drift 3 mm or sink 3 mm into another. One instant would not do: a rocking tube is still at the end of each swing.
discuss-why-is-rolling-friction-a = Discuss. Why is rolling friction a length? (It is the lever on which the contact force resists turning.) A robot is to pick these tubes up: what goes wrong if it starts early? Could you fake a settled pile? The Tube sort screen has six ways to get it wrong.
limits-the-tubes-are-rigid-and = Limits. The tubes are rigid and all alike.
a-pile-of-tubes-of-g = A pile of 200 tubes of 50 g each is at rest. How hard does it press on the floor?
the-floor-reads-more-than-that = The floor reads more than that for a moment. What is the pile doing?
its-center-of-mass-is-gaining = Its center of mass is gaining speed upward, as when a falling tube is stopped.
why-is-a-right-reading-at = Why is a right reading at one moment no proof that it has settled?
a-tube-that-rolls-at-a = A tube that rolls at a steady speed weighs the same, and a bouncing reading passes through the right value.
basket-2 = basket
settled-2 = settled

## assets/lessons/10-forced-sway.ron

push-at-the-right-moment = Push at the right moment
a-gentle-push-to-and-fro = A gentle push, to and fro, on a post with a heavy head. Find the rhythm that it answers to.
a-steady-push-of-n-bends = A steady push of 50 N bends this post by 5 mm. How far will it sway when the same push goes to and fro?
make-it-sway-more-than-mm = Make it sway more than 30 mm each way
pushes-a-second-f = Pushes a second, f
damping-3 = Damping ζ
x-f-k-r-r-with = x = (F/k) / √((1 − r²)² + (2ζr)²), with r = f/f₀
near-the-posts-own-rhythm-each = Near the post's own rhythm each push arrives in step with the sway, and adds to it. Only damping sets a limit.
aim-how-far-a-structure-moves = Aim. How far a structure moves depends on the rhythm of a load as much as on its size. At one frequency, its own, a small load does the work of a large one.
ask-how-you-push-a-swing = Ask how you push a swing, and what happens if you push twice as often. Then ask for the sway at one push a second. Most will say 5 mm, and they are nearly right.
give-each-pair-a-different-frequency = Give each pair a different frequency between 0.5 and 4 Hz, and plot sway against frequency on the board. A narrow peak appears near 2.45 Hz, ten times as high as the steady bend. Beyond it the post moves less than under a steady push, because it has no time to follow. Then double the damping. The peak is halved, and the rest of the curve hardly changes.
why-the-post-is-a-spring = Why. The post is a spring and its head is a mass, so it swings freely at f₀ = √(k/m)/2π. At that frequency the spring and the inertia cancel, and the push has nothing to work against but damping.
discuss-why-do-soldiers-break-step = Discuss. Why do soldiers break step on a bridge? Why does a washing machine shudder as it speeds up, and then run smoothly? The challenge Calm the bell tower puts this to use.
limits-the-push-grows-over-six = Limits. The push grows over six seconds, so that the start does not ring. The formula is for one mass on one spring, and a real post has higher modes too.
at-resonance-the-formula-becomes-f = At resonance the formula becomes (F/k)/2ζ. What is the sway with 10% damping?
the-head-is-made-four-times = The head is made four times as heavy. What becomes of f₀?
it-is-halved-to-about-hz = It is halved, to about 1.2 Hz, because f₀ goes as 1/√m.
what-is-the-sway-at-hz = What is the sway at 4.9 Hz, with little damping?
r-so-it-is-mm-about = r = 2, so it is 5 mm / 3, about 1.7 mm.

## assets/lessons/11-buckling.ron

why-thin-posts-give-way = Why thin posts give way
press-down-on-a-slender-post = Press down on a slender post, harder and harder. It is never crushed.
it-would-take-kn-to-crush = It would take 126 kN to crush this wooden post. At what load will it really give way?
make-it-buckle = Make it buckle
top = top
load-up-to = Load up to
height-l = Height L
side-b = Side b
a-lean-gives-the-load-a = A lean gives the load a lever, which makes more lean. Past Euler's load the post's stiffness can no longer win.
aim-a-slender-member-in-compression = Aim. A slender member in compression fails by bending sideways, at a load that depends on its stiffness and its length, and not on its strength.
hand-round-a-plastic-ruler-ask = Hand round a plastic ruler. Ask someone to pull it apart, and then to push its ends together. Then ask for the load at which this post will give way.
the-first-run-stops-at-kn = The first run stops at 3 kN, and nothing seems to happen. Load up to 6 kN. The plot of the lean is flat for most of the run, and then shoots up near 4.7 kN, under 4% of the crushing load. There is almost no warning. Change the height from 2 m to 3 m, and then the side from 50 mm to 60 mm, and ask which mattered more.
why-a-post-that-leans-by = Why. A post that leans by x feels a moment P·x, and resists with a moment that is also proportional to x. Below one load the resistance is always the greater, and above it the load is. For a square, I = b⁴/12. A post that is free at the top bends like half of one that is twice as long, hence the 2L.
discuss-would-a-stronger-wood-help = Discuss. Would a stronger wood help? (No, only a stiffer one.) Why are scaffold poles and bones hollow? The challenge Prop up the lookout puts this to use.
limits-the-load-counts-as-reached = Limits. The load counts as reached when the top has moved 10 cm. The post's own weight is left out of the formula.
the-post-is-made-twice-as = The post is made twice as tall. What load does it take?
a-quarter-as-much = A quarter as much.
its-side-is-doubled-what-load = Its side is doubled. What load does it take, and how much more wood?
sixteen-times-the-load-for-four = Sixteen times the load, for four times the wood.
a-post-is-pinned-at-both = A post is pinned at both ends, so that 2L becomes L. How much more does it take?
four-times-as-much = Four times as much.
lean = lean
clock = clock

## assets/lessons/12-truss.ron

the-strength-of-a-triangle = The strength of a triangle
two-rafters-and-a-tie-carry = Two rafters and a tie carry a load with no bending. Find what the tie has to pull.
this-truss-spans-m-and-carries = This truss spans 6 m, and carries 20 kN at its peak. How hard does the tie along the bottom pull?
bring-the-pull-in-the-tie = Bring the pull in the tie under 15 kN
height-h = Height h
load-p = Load P
the-rafters-push-outward-as-well = The rafters push outward as well as down, and the flatter they lie, the harder. The tie holds their feet together.
aim-a-truss-turns-bending-into = Aim. A truss turns bending into a push and a pull. The deeper it is, the smaller both are, and a flat one can make forces far greater than its load.
lean-two-books-together-on-a = Lean two books together on a smooth desk, and press on the ridge. Ask what would stop their feet from sliding. Then ask whether the tie pulls with more or less than the 20 kN on the peak. Most will say less.
at-a-height-of-m-it = At a height of 1 m it pulls with 30 kN. Let pairs try heights from 0.8 m to 3 m, and multiply each pull by its height. The product is always the same. Click a rafter with Inspect to see that it is pushed, and hardly bent.
why-each-support-carries-p-cut = Why. Each support carries P/2. Cut the truss at its peak and take moments about that point for one half: the support turns it with (P/2)·(L/2), and the tie turns it back with T·h. So T = P·L/4h. The top of that fraction is the bending moment that a plain beam would have to carry, with only its own thickness for a lever.
discuss-if-height-is-so-useful = Discuss. If height is so useful, why are trusses not taller still? (The members grow longer, and those that are pushed buckle.) The challenge Stiffen the span puts this to use.
limits-the-joints-here-are-rigid = Limits. The joints here are rigid, so the members bend a little. The formula has pinned joints, and leaves out the truss's own weight, which adds about 1%.
a-roof-truss-spans-m-is = A roof truss spans 10 m, is 2 m high, and carries 8 kN at its peak. Find the pull in its tie.
at-what-height-does-the-tie = At what height does the tie of a 6 m truss pull with just the load?
with-h-m-and-p-kn = With h = 3 m and P = 20 kN, how hard is each rafter pushed?
it-carries-kn-down-and-kn = It carries 10 kN down and 10 kN across, so √(10² + 10²) = 14.1 kN.
tie = tie

## assets/lessons/13-cable.ron

no-rope-can-be-pulled-straight = No rope can be pulled straight
hang-a-tonne-from-the-middle = Hang a tonne from the middle of a cable, and take up the slack.
a-weight-of-kn-hangs-from = A weight of 9.8 kN hangs from the middle of a cable 10 m across. How hard does the cable pull?
make-it-pull-with-more-than = Make it pull with more than twice the weight
only-the-upward-part-of-the = Only the upward part of the pull holds the weight. A flat cable has to pull very hard for that part to be enough.
aim-a-cable-can-only-pull = Aim. A cable can only pull along itself, so its shape decides its force. The less it sags, the harder it pulls, without limit.
tie-a-heavy-book-to-the = Tie a heavy book to the middle of a string, and ask two pupils to pull the string straight. They cannot. Then ask for the pull in this cable. Many will say half the weight, because there are two sides.
with-m-of-sag-it-pulls = With 3 m of sag it pulls with nearly the whole weight. Let pairs try sags from 4 m down to 0.8 m, and plot the pull against the sag. Ask where the curve is going as the sag nears nothing. Then change the mass: the pull changes in proportion, and the shape of the curve does not.
why-each-side-slopes-at-so = Why. Each side slopes at θ, so it lifts with T·sin θ, and the two together carry W. The rest of the pull, T·cos θ, drags the two towers toward each other, which is why a suspension bridge needs great anchorages.
discuss-why-do-power-lines-hang = Discuss. Why do power lines hang so loosely, and more so in summer? Turn the picture upside down, and every pull becomes a push: what have you built? (An arch.) The challenges Hang it from the sky and Build in stone put this to use.
limits-the-cable-stretches-so-it = Limits. The cable stretches, so it sags a little more than was set, and pulls a little less. The formula leaves out its own weight.
a-lamp-of-n-hangs-from = A lamp of 200 N hangs from the middle of a wire whose halves slope at 30°. Find the pull.
the-wire-is-tightened-until-it = The wire is tightened until it slopes at 3°. Find the pull.
about-n = 200 / (2 × 0.052), about 1,900 N.
what-is-the-least-that-each = What is the least that each half could ever pull?
half-the-weight-when-both-hang = Half the weight, when both hang straight down.
cable-3 = cable
weight-2 = weight

## assets/lessons/14-archimedes.ron

how-deep-does-it-float = How deep does it float?
load-a-pontoon-and-measure-how = Load a pontoon, and measure how far it settles into the water.
this-pontoon-is-m-long-m = This pontoon is 4 m long, 3 m wide and 1 m high. With the mass set below, how deep will it float?
load-it-until-it-is-more = Load it until it is more than 0.7 m deep
water-presses-harder-the-deeper-it = Water presses harder the deeper it is. The pontoon sinks until the push on its bottom equals its weight.
aim-a-floating-thing-sinks-until = Aim. A floating thing sinks until it has pushed aside its own mass of water. What it is made of does not come into it.
ask-why-a-steel-ship-floats = Ask why a steel ship floats when a steel nail does not. Then give the pontoon's size and mass, and ask how deep it will float. Accept guesses, and ask what else they would need to know.
run-it-with-and-tonnes-and = Run it with 3, 6 and 9 tonnes, and plot depth against mass. The points lie on a line through the origin. Ask for the mass at which the deck would be awash. For each run, work out the volume under water in cubic meters, and set it beside the mass in tonnes. Then make the pontoon longer, with the same mass.
why-at-a-depth-d-the = Why. At a depth d the water presses with ρ·g·d. On a flat bottom of area A that is a lift of ρ·g·d·A, which is the weight of the water that would fill the hole. It equals m·g when d = m/ρA.
discuss-does-a-ship-ride-higher = Discuss. Does a ship ride higher in the sea or in a river? (In the sea, which is 2.5% denser.) Why has a ship a load line? Why must an empty cellar or swimming pool be heavy?
limits-the-pontoon-is-let-go = Limits. The pontoon is let go at half its depth and bobs for a while, so the measurement is taken at the end. The water is fresh.
a-barge-is-m-by-m = A barge is 20 m by 5 m. How much deeper does it float with 50 tonnes of gravel aboard?
what-is-the-greatest-mass-that = What is the greatest mass that the 4 m pontoon can have and still float?
m-of-water-so-tonnes = 12 m³ of water, so 12 tonnes.
ice-has-a-density-of-kg = Ice has a density of 920 kg/m³. How much of a floe in a lake is under water?
middle = middle
pontoon = pontoon
the-boathouse = The boathouse

## assets/lessons/15-erosion.ron

when-does-a-river-move-its = When does a river move its bed?
run-water-ever-faster-over-a = Run water ever faster over a patch of gravel, until the first stones go.
the-stream-is-m-deep-how = The stream is 1 m deep. How fast will it be running when the gravel begins to move?
make-the-gravel-move = Make the gravel move
fall = fall
head-of-water = Head of water
grain-size-d = Grain size d
drag-grows-with-a-stones-area = Drag grows with a stone's area, and weight with its volume. So each size has a speed below which it stays put.
aim-erosion-has-a-threshold-below = Aim. Erosion has a threshold. Below a certain speed a river leaves its bed alone, and that speed grows only slowly with the size of the stones.
show-a-pebble-a-centimeter-across = Show a pebble a centimeter across, and ask how fast a stream must run to roll it: at a stroll, a jog or a sprint?
the-first-run-is-too-gentle = The first run is too gentle, and nothing moves however long you wait. Raise the head to 120 cm. The stream gathers speed, and the run stops as the first stones go, at about a walking pace. Try grains of 4, 8 and 16 mm. Four times the size needs only about 1.6 times the speed.
why-the-water-drags-on-a = Why. The water drags on a stone with the shear stress times d², and the stone's weight under water goes as d³. Shields found that stones move when the ratio of the two passes about 0.05. The shear goes as the square of the speed, and a little more on a rough bed. Together these give a speed that goes as the cube root of d.
discuss-turn-it-round-twice-the = Discuss. Turn it round: twice the speed moves stones eight times as wide and 500 times as heavy. Why does a river do most of its work on a few days of the year? The challenges Save the lighthouse and Market day put this to use.
limits-the-simulation-uses-this-same = Limits. The simulation uses this same law, so the agreement shows how it works and is no proof of it. Real gravel is of mixed sizes, and starts to move by degrees. Clay sticks together, and follows another law.
how-fast-must-a-stream-m = How fast must a stream 1 m deep run to move cobbles of 0.125 m?
about-m-s-2 = 5.9 × ∛0.125, about 3 m/s.
a-flood-will-run-at-m = A flood will run at 4 m/s. How big must the stones that protect a bank be?
about-m-and-more-for-a = (4 / 5.9)³, about 0.3 m, and more for a margin.
a-river-slows-as-it-nears = A river slows as it nears the sea. In what order does it drop its load?
the-largest-first-gravel-then-sand = The largest first: gravel, then sand, then mud.
stream = stream
moved = moved
gravel = gravel

## assets/lessons/16-seepage.ron

the-hill-of-water-under-a = The hill of water under a field
rain-soaks-in-and-creeps-through = Rain soaks in, and creeps through the sand to two drains. Between them it heaps up.
the-drains-lie-on-the-rock = The drains lie on the rock, under 2 m of sand. After weeks of rain, how high will the water stand midway?
keep-the-water-at-least-m = Keep the water at least 1.2 m down
half = half
half-the-spacing = Half the spacing
rain-r = Rain R
water-in-the-ground-runs-only = Water in the ground runs only down the slope of its own surface. It heaps up until that slope carries off all the rain.
aim-water-in-the-ground-is = Aim. Water in the ground is not level. It needs a slope in order to flow, so rain heaps it up between the places where it can get out.
ask-what-the-water-under-a = Ask what the water under a field looks like, and whether a drain empties the whole field down to its own depth. Then ask how high the water will stand midway between these two.
a-second-of-this-run-is = A second of this run is many hours. Drag a Cutaway across the field to watch the water table rise into an arch, and stop. Halve the distance between the drains, and the arch is half as high. Double the rain, and it is only 1.4 times as high.
why-all-the-rain-that-falls = Why. All the rain that falls between the middle and a point x has to pass that point: R·x for each meter of field. By Darcy's law the flow there is K·h times the slope of the water table. Setting the two equal and adding up from the drain gives an ellipse, whose height is (L/2)·√(R/K) for drains that are L apart.
discuss-why-are-drains-in-clay = Discuss. Why are drains in clay laid so close together? Why does a spring go on running for weeks after rain? The challenge Drain the vineyard puts this to use.
limits-both-the-formula-and-the = Limits. Both the formula and the simulation take the flow to be level, as Dupuit did, which is untrue close to a drain. The distance is rounded to a whole meter, and the sand holds no water above the table.
drains-are-m-apart-in-a = Drains are 20 m apart in a soil with K = 100 mm/h, and the rain is 1 mm/h. How high is the water midway?
a-loam-passes-water-a-ninth = A loam passes water a ninth as fast. How far apart must its drains be, for the same height?
a-third-as-far-m = A third as far: 6.7 m.
where-is-the-water-table-steepest = Where is the water table steepest, and why?
at-the-drains-where-the-most = At the drains, where the most water has to pass through the least depth.
well = well

## assets/lessons/17-short-waves.ron

why-swell-arrives-before-the-storm = Why swell arrives before the storm
in-deep-water-a-long-wave = In deep water, a long wave outruns a short one. Time their crests.
the-sea-is-m-deep-so = The sea is 30 m deep, so a very long wave would travel at 17 m/s. How fast will these crests go?
get-a-crest-from-gauge-to = Get a crest from gauge to gauge in under 2.4 s
period-t = Period T
c-g-t-tanh-h = c = (g·T/2π)·tanh(2π·h/λ)
a-short-wave-stirs-only-the = A short wave stirs only the top of the water, and cannot feel the bed. Its speed is set by its own length.
aim-waves-that-are-short-beside = Aim. Waves that are short beside the depth travel at a speed that depends on their period. This is dispersion, and it sorts the waves of a storm as they cross an ocean.
recall-that-a-long-wave-travels = Recall that a long wave travels at √(g·h), and work that out for 30 m. Then ask whether waves that come every 8 s will be faster, slower or the same.
the-run-waits-until-the-train = The run waits until the train is steady, and then times one crest over the 32 m between the gauges. Try periods from 7.5 s to 12 s, and plot speed against period. At first the speed grows nearly in proportion, and then it bends over toward √(g·h). Watch the front of the train too: crests run up through it and die there, because the train is slower than its crests.
why-the-waters-motion-fades-with = Why. The water's motion fades with depth, and is nearly gone half a wavelength down. A wave that does not reach the bed behaves as if the sea were only λ/2π deep, which gives c = g·T/2π, or 1.56 m/s for each second of period.
discuss-surfers-see-long-slow-beating = Discuss. Surfers see long, slow-beating swell a day before the short waves of the same storm. How could they tell from that how far away it was? Throw a stone in a pond: which rings are outermost?
limits-the-model-follows-airys-theory = Limits. The model follows Airy's theory for waves longer than about three depths, so shorter periods are not offered. The gauges read 20 times a second, which is good to about 2%.
how-fast-do-waves-with-a = How fast do waves with a period of 6 s travel in deep water, and how long are they?
m-s-and-m = 1.56 × 6 = 9.4 m/s, and 9.4 × 6 = 56 m.
swell-of-s-and-of-s = Swell of 16 s and of 8 s leaves a storm together. In deep water a train goes at half the speed of its crests. How long does each take over 1,000 km?
at-m-s-and-m-s = At 12.5 m/s and 6.2 m/s, about 22 and 44 hours.
why-is-a-tsunami-a-shallow = Why is a tsunami a shallow-water wave even in an ocean 4 km deep?
it-is-hundreds-of-kilometers-long = It is hundreds of kilometers long, so it moves the water all the way down.
trough = trough
