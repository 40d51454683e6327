# Written by scripts/words.py from the source. docs/languages.md says how to translate it.

## plugins/game/src/base/display.rs

every-command-but-play-works-with = Every command but `play` works with no window. Try `loadpath run island --seconds 10`.
there-is-no-display-to-open = there is no display to open a window on ({ $error }).
loadpath-needs-vulkan-metal-directx-or = Loadpath needs Vulkan, Metal, DirectX 12 or OpenGL 4.0. Update the graphics driver; on Debian, mesa-vulkan-drivers includes a software one.
there-is-no-usable-graphics-adapter = there is no usable graphics adapter.

## plugins/game/src/base/files.rs

this-account-has-no-home-folder = this account has no home folder to keep files in
a-name-needs-to-characters-no = a name needs 1 to { $longest_name } characters, no dot at either end, none of / \ : * ? " < > |, and cannot be one that Windows keeps, such as CON
cannot-make = cannot make { $folder }: { $error }
cannot-write = cannot write { $path }: { $cause }
cannot-set-aside = cannot set { $path } aside: { $error }

## plugins/game/src/camera/mod.rs

move-forward = Move forward
move-back = Move back
move-left = Move left
move-right = Move right
fly-up = Fly up
fly-down = Fly down
look-left = Look left
look-right = Look right
look-up = Look up
look-down = Look down
zoom-in = Zoom in
zoom-out = Zoom out

## plugins/game/src/camera/side.rs

flat-view-from-the-side = Flat view from the side

## plugins/game/src/camera/stance.rs

orbit = Orbit
walk = Walk
fly = Fly
from-the-side = From the side
right-drag-to-circle-to-move = Right drag to circle, { $moving } to move, and scroll to zoom.
right-drag-to-pan-and-scroll = Right drag to pan, and scroll to zoom. { $side_view } goes back to the 3D view.
right-drag-to-look-to-walk = Right drag to look, { $moving } to walk, { $pause_or_jump } to jump, and Shift to run.
right-drag-to-look-to-fly = Right drag to look, { $moving } to fly, and { $up } and { $down } to rise and sink.
orbit-walk-or-fly = Orbit, walk or fly

## plugins/game/src/editing.rs

undo = Undo
redo = Redo

## plugins/game/src/input/keymap.rs

space = Space
enter = Enter
backspace = Backspace
del = Del
ctrl = Ctrl

## plugins/game/src/input/preferences.rs

quality = quality
the-file-is-kept-as-settings = The file is kept as settings.broken.ron.
the-settings-are-back-at-their = the settings are back at their defaults: { $error }.{ $kept }

## plugins/game/src/lib.rs

the-window-closed-because-of-the = the window closed because of the error above

## plugins/game/src/panels/bench/audit.rs

stop = Stop
run-the-audit = Run the audit
world-of = World { $done } of { $worlds }
drops-nine-cases-of-pile-with = Drops nine cases of pile with the arm still, and checks that each comes to rest.
the-audit-failed = The audit failed: { $error }
layouts = Layouts
seed = Seed
for = for
of-settled-ejected = { $settled } of { $worlds } settled, { $ejected } ejected
with = With { $mistakes }
never = never
by-step = by step { $step }
ejected-at-rest = { $ejected } ejected, at rest { $rest }
peak-speed-m-s-penetration-mm = Peak: speed { $peak_speed_m_s } m/s, penetration { $peak_penetration_m } mm
last-second-gap-mm = Last second: { $figures }, gap { $gap_m } mm
replay = Replay
replay-2 = Replay { $seed }
seed-2 = Seed { $seed }: { $faults }

## plugins/game/src/panels/bench/gripper.rs

work-the-gripper = Work the gripper

## plugins/game/src/panels/bench/mod.rs

sort = Sort
pile = Pile
audit = Audit

## plugins/game/src/panels/bench/pile.rs

nominal = nominal
randomized = randomized
fat-long-heavy = fat, long, heavy
thin-short-light = thin, short, light
custom = custom
basket = Basket
rolling-friction = Rolling friction
torsional-friction = Torsional friction
spin-at-release = Spin at release
classic-mistakes = Classic mistakes
with-2 = With { $name }, { $effect }.
settled = Settled
the-sort-began-at-step = The sort began at step { $step }
quiet-since-step = Quiet since step { $step }
not-settled = Not settled
step = Step { $step }: { $verdict }
last-second = Last second
greatest = Greatest
limit = Limit
drop-and-watch = Drop, and watch
the-arm-stays-still = The arm stays still
drop-and-sort = Drop, and sort
the-arm-sorts-it = The arm sorts it
tubes = Tubes
sizes = Sizes
finger-friction = Finger friction

## plugins/game/src/panels/bench/race.rs

you-win-the-arm-could-not = You win: the arm could not finish this pile.
you-beat-the-arm-by-s = You beat the arm by { $lead_s } s!
a-dead-heat = A dead heat!
the-arm-wins-by-s = The arm wins by { $lead_s } s.
the-arm-has-finished-see-how = The arm has finished. See how close you get.
replaying-from-the-start-taking-the = Replaying from the start. Taking the gripper ends the replay.

## plugins/game/src/panels/bench/scoreboard.rs

move-picks-up-and-lets-go = { $forward } { $left } { $back } { $right } move, { $grip } picks up and lets go, and { $turn_left } and { $turn_right } turn.
blue-has-one-band-and-goes = Blue has one band and goes left; orange has two and goes right.
you-can-click-three-moves-ahead = You can click three moves ahead. The near edge of a basket saves time.
you = You
arm = Arm
pile-tries-dropped = Pile { $seed } · tries { $attempts } · dropped { $dropped }
races-you-the-arm = Races: you { $won }, the arm { $lost }
ejected-and-out-of-the-task = { $ejected } ejected, and out of the task
line-up-with-the-tube = Line up with the tube
keys-and-tips = Keys and tips
drop-this-pile-again-and-sort = Drop this pile again, and sort it against the arm's time
race-the-arm = Race the arm
let-the-arm-sort = Let the arm sort
take-the-gripper = Take the gripper
change-who-works-the-gripper-as = Change who works the gripper, as things stand
next-pile = Next pile
drop-the-pile-with-the-next = Drop the pile with the next seed
watch-this-episode-again-with-every = Watch this episode again, with every move made in it
the-arms-run-failed = The arm's run failed: { $error }
of = { $sorted } of { $of }
all-sorted = All sorted.
the-arm-is-still = The arm is still.
waiting-for-the-pile-to-be = Waiting for the pile to be quiet…
the-arm-has-given-up-on = The arm has given up on the rest.
the-arm-is-sorting = The arm is sorting.
click-a-tube-then-the-basket = Click a tube, then the basket of its color.

## plugins/game/src/panels/class/gradebook.rs

pupil = Pupil
file = File
world = World
predicted = Predicted
measured = Measured
formula = Formula
unit = Unit
result = Result
stars = Stars
verdict = Verdict
remarks = Remarks
gradebook = Gradebook
wrote = Wrote { $path }

## plugins/game/src/panels/class/mod.rs

class = Class
check-your-pupils-saves = Check your pupils' saves
drop-your-classs-folder-on-the = Drop your class's folder on the window. Each save in it is checked, and run again from its beginning.
the-path-of-a-folder-of = The path of a folder of saves
browse = Browse…
check = Check
export-a-gradebook = Export a gradebook
replaying-of = Replaying { $place } of { $count }
reading-of = Reading { $place } of { $count }

## plugins/game/src/panels/class/table.rs

replay-matches = Replay matches
whole = Whole
cannot-tell = Cannot tell
altered = Altered
cannot-be-read = Cannot be read
the-same-work-as = the same work as “{ $path }”
open = Open “{ $file }”

## plugins/game/src/panels/goals/bests.rs

a-personal-best-for = A personal best: { $stars } for { $cost }

## plugins/game/src/panels/goals/campaign.rs

challenges = Challenges
save-the-villages-on-a-budget = Save the villages, on a budget
campaign = Campaign
all-levels = All levels
level-editor = Level editor
shared-design = Shared design
leaderboard = Leaderboard
shape-the-land-and-put-a = Shape the land and put a village on it with the usual tools. The editor then sets the site, the budget, the hazards and the goals.
from-this-world = From this world
to-change-a-level-open-it = To change a level, open it and choose From this world. Yours are listed first under All levels.

## plugins/game/src/panels/goals/challenge_card.rs

you-can-click-gates-and-pumps = You can click gates and pumps while the clock runs.
other-worlds = { $samples } other worlds
it-failed-in = It failed in { $words }.
watch-that-one = Watch that one
your-best-for = Your best: { $stars } for { $cost }
hint = Hint
another-hint = Another hint
test-the-design = Test the design
run-the-study = Run the study
studying-it = Studying it…
next-level = Next level
back-to-the-design = Back to the design
start-over = Start over
copy-code = Copy code
it-does-not-count = It does not count.
it-held-but-over-budget = It held, but { $budget } over budget.
it-held = It held!
it-failed-after-s = It failed after { $seconds } s.
time-ran-out = Time ran out.
the-test-is-void = The test is void: { $foul }.
not-everything-came-through-unharmed = Not everything came through unharmed.
first-to-go = First to go: { $first }.
first-goal-missed = First goal missed: “{ $first }”.
show-me = Show me
first-to-go-at-s-by-2 = First to go, at { $seconds } s: { $material }, by { $mode }.
first-to-go-at-s-by = First to go, at { $seconds } s: { $material }, by { $mode }, at { $percent }% of its strength.
of-over-budget = of { $budget }: over budget
of-2 = of { $budget }
and = { $rest } and { $last }
survived-of-worlds-with-other = Survived { $survived } of { $samples } worlds with other { $names }
also-survive-worlds-with-other = Also survive { $samples } worlds with other { $names }
hold-within-the-budget = Hold, within the budget
hold-for-or-less = Hold, for { $thrifty } or less
hold-and-spend-nothing = Hold, and spend nothing
earthworks = earthworks
planting = planting
prices = Prices

## plugins/game/src/panels/goals/editor.rs

site = Site
drag-from-corner-to-corner-of = Drag from corner to corner of where the player may build.
spot = Spot
click-where-it-is-to-come = Click where it is to come from.
a-meadow = A meadow
a-hillside = A hillside
a-valley = A valley
a-shore = A shore

## plugins/game/src/panels/goals/editor_form.rs

flood = Flood
rain = Rain
quake = Quake
gale = Gale
tsunami = Tsunami
eruption = Eruption
an-event = An event
toward = toward
rocks = rocks
its-name = Its name
what-the-player-is-told = What the player is told
a-hint = A hint
save-and-play = Save and play
save-the-level = Save the level
mark-the-site = Mark the site
the-test-lasts = The test lasts
budget = Budget
two-stars-at = Two stars at
on-sale = On sale
to-be-saved = To be saved
add-buildings = Add buildings
add-plots = Add plots
hazards = Hazards
remove-it = Remove it
at = at
move-it = Move it
gates-and-pumps-can-be-worked = Gates and pumps can be worked in the test
open-in-the-side-view = Open in the side view

## plugins/game/src/panels/goals/guidance.rs

tool = tool
operate = Operate

## plugins/game/src/panels/goals/lesson_card.rs

lesson-passed = Lesson passed
try-again = Try again
experiment = 2  Experiment
teachers-note = Teacher's note
export-readings = Export readings
off = off
on = on
run-again = Run again
run = Run
predict-again = Predict again
make-a-prediction-first = Make a prediction first.
predict = 1  Predict
your-prediction = Your prediction
not-understood-type-a-number-with = Not understood. Type a number, with no unit.
not-understood-type-a-number-in = Not understood. Type a number, in { $unit }.
compare = 3  Compare
there-was-nothing-to-measure-in = There was nothing to measure in this run. Turn a knob, and run it again.
none = none
measured-below-the-formula = Measured { $percent }% below the formula
measured-above-the-formula = Measured { $percent }% above the formula
value = value
settings = Settings

## plugins/game/src/panels/goals/library.rs

wrote-open-it-in-a-browser = Wrote { $path }. Open it in a browser to print it.
is-the-name-of-a-built = “{ $title }” is the name of a built-in level; choose another
wrote-any-text-editor-can-change = Wrote { $path }. Any text editor can change it.

## plugins/game/src/panels/goals/lists.rs

lessons = Lessons
predict-try-it-and-check-the = Predict, try it, and check the formula
predict-experiment-then-see-the-measurement = Predict, experiment, then see the measurement beside the formula. Each has a note and a worksheet.
make-a-lesson-from-this-world = Make a lesson from this world
your-own = Your own
built-in = Built in
make-a-copy-to-edit = Make a copy to edit
worksheet-for = Worksheet for { $name }

## plugins/game/src/panels/goals/making.rs

a-lesson-from-this-world = A lesson from this world
it-begins-with-the-land-water = It begins with the land, water, structures and instruments as they are now, and goes on from there.
name = Name
what-the-class-is-to-predict = What the class is to predict
what-is-measured-a-reading-or = What is measured: a reading, or a formula of readings
with-no-instrument-in-the-world = With no instrument in the world, all there is to measure is `breaks`.
choose-a-reading = Choose a reading
what-theory-gives-a-number-or = What theory gives: a number, or a formula such as sqrt(g * 2)
measure-after = Measure after
save-the-lesson = Save the lesson
cancel = Cancel

## plugins/game/src/panels/goals/map.rs

begin = Begin
go-on = Go on
every-level-is-won = Every level is won.
your-best = Your best: { $cost }
of-3 = ★ { $earned } of { $levels }

## plugins/game/src/panels/goals/review.rs

go-to-this-moment = Go to this moment
not-a-goal = { $text } (not a goal)
other-places-that-came-through = Other places that came through: { $spared }

## plugins/game/src/panels/goals/sharing.rs

the-designs-code-is-copied-and = The design's code is copied, and in { $path }
after-a-test-copy-code-gives = After a test, Copy code gives a design as a line of text. Paste one here: it is checked against the level's rules, and tested again before your eyes.
paste = Paste
the-clipboard-holds-no-text = the clipboard holds no text
check-and-replay = Check and replay
no-score-is-taken-from-a = No score is taken from a save. Each design is built and tested again, in your copy of its level.
type-the-path-of-a-folder = Type the path of a folder of saves, or drop it on the window
rank = Rank
export = Export
replayed-of = Replayed { $relaxed } of { $count }

## plugins/game/src/panels/goals/widgets.rs

of-s = { $now_s } of { $seconds } s

## plugins/game/src/panels/inspection/card.rs

inspect = Inspect
views = Views
timing = Timing
record = Record
verify = Verify
debug = debug

## plugins/game/src/panels/inspection/checks.rs

holds-the-solvers-to-closed-forms = Holds the solvers to closed forms. Passing is not validation.
run-the-checks = Run the checks
of-4 = { $group } { $group2 }: { $passed } of { $group3 }
for-2 = { $measured }, for { $expected } ± { $tolerance }

## plugins/game/src/panels/inspection/inspector.rs

click-the-ground-a-part-a = Click the ground, a part, a joint, a spring or a tube.
it-has-broken-or-is-gone = It has broken, or is gone.
how-likely-is-this-to-fail = How likely is this to fail?
put-a-nan-in-its-water = Put a NaN in its water
to-see-it-isolated-and-counted = To see it isolated, and counted in the record.

## plugins/game/src/panels/inspection/mod.rs

debug-2 = Debug
debug-overlay = Debug overlay

## plugins/game/src/panels/inspection/profile.rs

the-last-simulated-second-took-ms = The last simulated second took { $total_s } ms
edits = edits
control = control
loads = loads
rigid-bodies = rigid bodies
connections = connections
fluids = fluids
terrain = terrain
scoring = scoring
studies = studies
diagnostics = diagnostics

## plugins/game/src/panels/inspection/record.rs

time-accurate = time-accurate
not-time-accurate = not time-accurate
tick-s-not-certified = Tick { $tick } · { $tick2 } s · { $timing } · not certified
counters = Counters
timing-2 = timing

## plugins/game/src/panels/inspection/target.rs

click-the-ground-a-part-a-2 = Click the ground, a part, a joint or a spring to see its numbers.

## plugins/game/src/panels/inspection/views.rs

colliders = colliders
contacts = contacts
forces = forces
flow = flow
outlines-a-body-that-is-awake = Outlines. A body that is awake also has a cross at its center of mass.
a-cross-at-each-loaded-point = A cross at each loaded point, and a line along its normal.
contact-forces-loads-and-support-reactions = Contact forces, loads and support reactions. Length goes as the square root, up to the greatest.
water-and-lava-length-goes-as = Water and lava. Length goes as speed, up to the fastest.

## plugins/game/src/panels/instruments/card.rs

remove = Remove
start = Start
channel = channel
least-greatest = least { $least }, greatest { $greatest }

## plugins/game/src/panels/instruments/mod.rs

measure = Measure
instruments = Instruments
choose-one-then-click-where-it = Choose one, then click where it goes. Instruments read the world and never disturb it.
export-csv = Export CSV
clear-plots = Clear plots

## plugins/game/src/panels/instruments/placing.rs

ruler = Ruler
click-each-end-an-end-follows = Click each end. An end follows whatever it is on.
stopwatch = Stopwatch
it-starts-now-and-stops-when = It starts now, and stops when you say or at the first break.
depth-gauge = Depth gauge
click-where-water-or-lava-is = Click where water or lava is, or will be.
load-cell = Load cell
click-near-a-joint-a-spring = Click near a joint, a spring or a loose body.
cross-section = Cross-section
click-each-end-of-a-line = Click each end of a line over the ground.
soil-probe = Soil probe
click-a-slope = Click a slope.
survey = Survey
click-two-opposite-corners-of-an = Click two opposite corners of an area.
ruler-2 = ruler
watch = watch
gauge = gauge
cell = cell
section = section
probe = probe
survey-2 = survey

## plugins/game/src/panels/instruments/plots.rs

no-reading = no reading
plot = plot
ground = ground
water = water
rock = rock
lava = lava

## plugins/game/src/panels/modes.rs

modes = modes
mode-shapes = Mode shapes
solving = Solving…
build-a-structure-to-see-the = Build a structure to see the ways in which it vibrates.
buckles-at-times-its-load = Buckles at { $factor } times its load
drawn-slower-and-larger-than-life = Drawn slower and larger than life. Select a part to see another structure.
shake-the-ground-in-time-with = Shake the ground in time with it

## plugins/game/src/panels/photo.rs

photo-mode = Photo mode
hour = Hour
time-of-day = Time of day
zoom = Zoom
take-the-picture = Take the picture
leave = Leave

## plugins/game/src/panels/records.rs

a-recorded-quake = A recorded quake
drop-a-csv-or-at-file = Drop a CSV or AT2 file, or name it
play-it = Play it
times = times

## plugins/game/src/panels/studies/assumptions.rs

assumptions = Assumptions
spread = spread
with-3 = { $between } with { $between2 }:
fails-below = fails below
fails-above = fails above
samples = samples
seed-3 = seed
sobol-indices = Sobol indices
takes-samples-inputs-runs = Takes samples × (inputs + 2) runs

## plugins/game/src/panels/studies/card.rs

cancelled = Cancelled.
all-studies = All studies
of-runs = { $f32 } of { $runs } runs

## plugins/game/src/panels/studies/chooser.rs

how-likely-is-it-to-fail = How likely is it to fail?
map-the-slides = Map the slides
test-the-structures = Test the structures
to-study-one-slope-or-one = To study one slope or one part, inspect it.
examples = Examples
a-study-files-path = A study file's path
in-this-worlds-record = In this world's record
failed = { $chance } failed
samples-2 = { $samples } samples{ $chance }

## plugins/game/src/panels/studies/exports.rs

wrote-the-study-its-samples-and = Wrote the study, its samples and its plots to { $folder }

## plugins/game/src/panels/studies/mod.rs

study = Study
uncertainty-study = Uncertainty study

## plugins/game/src/panels/studies/plots.rs

fails = fails { $failure }
rank-correlation-with-the-output = Rank correlation with the output
spearman-pearson = { $name }: Spearman { $rank }, Pearson { $pearson }
sobol-index-alone-in-all = { $name }: Sobol index { $alone } alone, { $total } in all
the-as-samples-are-added-with = The { $converging } as samples are added, with 95% confidence
scatter-plot = Scatter plot

## plugins/game/src/panels/studies/report.rs

and-lie-from-to-for-the = { $output }: { $mean } ± { $deviation }, and 95% lie from { $low } to { $high }, for the ranges assumed below
least-median-greatest = Least { $least }, median { $median }, greatest { $greatest }
samples-3 = Samples
what-matters = What matters
convergence = Convergence
show-the-map = Show the map
against = against
and-fails = and fails
sample-gives = Sample { $sample } gives { $sample2 }{ $verdict }.
making-its-world = Making its world…
click-a-sample-to-watch-that = Click a sample to watch that very world.
click-a-sample-to-see-its = Click a sample to see its values.

## plugins/game/src/panels/view.rs

view = View
camera-and-overlays = Camera and overlays
next-overlay = Next overlay
sag-and-sway = Sag and sway
times-larger = times larger
camera = Camera
first-view = First view
export-a-gif = Export a GIF
the-last-ten-seconds = The last ten seconds
cave = Cave { $number }
overlay = Overlay
legend = legend
exaggeration = exaggeration
sag-and-sway-are-drawn-times = Sag and sway are drawn { $exaggeration } times larger than they are.
draw-them-true = Draw them true

## plugins/game/src/panels/weather.rs

storms-and-disasters = Storms and disasters
storms = Storms
dry = Dry
storm = Storm
time-lapse = Time-lapse
off-2 = Off
speeds-up-erosion-seepage-and-cooling = Speeds up erosion, seepage and cooling. Water and structures keep the clock's pace.
beyond-the-map = Beyond the map
walls = Walls
open-2 = Open
calm-sea = Calm sea
swell = Swell
surf = Surf
tide = Tide
short-waves-travel-more-slowly-than = Short waves travel more slowly than long ones, rocks make rings and boats leave wakes. The water costs several times as much.
true-waves = True waves
disasters = Disasters
it-needs-a-sea-beyond-the = It needs a sea beyond the map.
sweep = Sweep
to = to
a-sweep-takes = A sweep takes
heading = Heading
the-way-that-the-ground-shakes = The way that the ground shakes, counterclockwise from east.
an-eruption-comes-from-the-highest = An eruption comes from the highest ground.

## plugins/game/src/playback/clock.rs

step-2 = Step
step-one-tick = Step one tick
pause-jump-on-foot = Pause; jump on foot
pause = Pause
slower = Slower
faster = Faster
pause-or-go-on = Pause or go on

## plugins/game/src/playback/failures.rs

failed-first-by = Failed first, by { $mode }

## plugins/game/src/playback/filming.rs

export-ten-seconds-as-a-gif = Export ten seconds as a GIF
nothing-has-happened-yet-that-could = nothing has happened yet that could be filmed
loadpath-filming-s-to-go-escape = Loadpath: filming, { $left } s to go. Escape cancels.

## plugins/game/src/playback/first_break.rs

nothing-has-broken-yet = nothing has broken yet
nothing-has-broken-as-far-back = nothing has broken as far back as the timeline reaches
show-the-first-break = Show the first break
break = Break
again = Again
enough = Enough
a-member-buckled = A { $name } member buckled
a-member-yielded = A { $name } member yielded
a-joint-cracked-in = A { $name } joint cracked in { $mode }
a-joint-failed-by = A { $name } joint failed by { $mode }
kn-of-pull = { $axial } kN of pull
kn-of-push = { $axial } kN of push
it-carried-kn-of-shear-kn = It carried { $axial }, { $shear } kN of shear, { $bending } kN·m of bending and { $twist } kN·m of twist.
the-ground-under-it-had-gone = The ground under it had gone.
that-is-all-that-it-can = That is all that it can carry. It stays bent, and passes any more to its neighbors.
the-push-bent-it-sideways-which = The push bent it sideways, which gave the push more to bend it by.
it-had-moved-further-than-its = It had moved further than its seat allows.
that-is-of-its-strength-once = That is { $percent }% of its strength, once too often.
the-bending-stretched-one-side-of = The bending stretched one side of it, to { $percent }% of what it could bear.
that-is-of-what-it-could = That is { $percent }% of what it could bear.
the-m-section-at-m-after = The { $area_m2 } m² section at ({ $x }, { $y }, { $z }) m, after { $tick } s.

## plugins/game/src/playback/seeking.rs

back = Back
rewind-five-seconds = Rewind five seconds
rewound-to-s = Rewound to { $tick } s

## plugins/game/src/playback/trial.rs

test-a-design = Test a design
return-to-the-design = Return to the design
testing-press-to-return-to-your = Testing. Press { $key } to return to your design.
no-design-is-being-tested = no design is being tested
back-at-your-design-and-paused = Back at your design, and paused.
test-your-design-and-come-back = Test your design, and come back to it unharmed
test = Test
return-to-your-design = Return to your design
design = Design

## plugins/game/src/screens/badge.rs

menu = Menu
menu-escape = Menu (Escape)
measuring = measuring…
fps-chunk-updates-s = { $frames } fps · { $chunks } chunk updates/s
land-in-time-lapse = Land in time-lapse ×{ $times }

## plugins/game/src/screens/coach.rs

break-something = Break something
click-the-brick-gatehouse-to-throw = Click the brick gatehouse to throw a ball at it.
see-why-it-broke = See why it broke
press-to-watch-the-first-break = Press { $first_break } to watch the first break in slow motion.
time-is-yours = Time is yours
pauses-and-goes-on-drag-the = { $pause_or_jump } pauses and goes on. Drag the timeline, at the top, to go back.
shape-the-land = Shape the land
press-and-hold-the-button-on = Press { $value }, and hold the button on the grass. Right drag or the arrow keys look around.
pour-water = Pour water
press-for-water-or-for-lava = Press { $value } for water or { $value2 } for lava, and pour it on your hill.
build = Build
press-and-stack-some-blocks-build = Press { $value } and stack some blocks. Build out sideways until they snap.
that-is-all-there-is-to = That is all there is to it
takes-you-there-on-foot-escape = { $camera } takes you there on foot. Escape opens the challenges and lessons.
skip = Skip
done = Done

## plugins/game/src/screens/delivery.rs

show-in-folder = Show in folder
save-a-copy = Save a copy…
close = Close
cannot-read = cannot read { $from }: { $error }

## plugins/game/src/screens/keys.rs

keys = Keys
the-left-button-uses-the-tool = The left button uses the tool, a right drag looks around (with Shift, moves), and the wheel zooms. On a touchpad, pinch or scroll to zoom, and scroll sideways to turn. Tab steps through the menus, and Escape backs out.
this-list = This list
click-a-key-to-change-it = Click a key to change it.
restore-the-usual-keys = Restore the usual keys
press-a-key = Press a key

## plugins/game/src/screens/languages.rs

automatic = automatic
add-a-language = Add a language
its-tag-such-as-it-or = Its tag, such as it or pt-BR
make-its-folder = Make its folder
translate-the-files-in-it-with = Translate the files in it with any text editor, and then choose the language here.

## plugins/game/src/screens/settings.rs

language-theme-sound-and-keys = Language, theme, sound and keys
language = Language
it-goes-in-your-saves-for = It goes in your saves, for a teacher to see.
theme = Theme
dark = Dark
light-for-a-projector = Light, for a projector
interface-size = Interface size
motion = Motion
reduce-it = Reduce it
no-shaking-swaying-drifting-throbbing-or = No shaking, swaying, drifting, throbbing or falling rain.
volume = Volume
no-sound-device-was-found = No sound device was found.
quality-2 = Quality
debris = Debris
help = Help
see-or-change-the-keys = See or change the keys
play-the-first-minute-again = Play the first minute again
the-window-allows = The window allows { $fitted }%
automatic-2 = automatic ({ $suited })
this-world-keeps-up-to = This world keeps up to
chips = chips
and-2 = and
moving-pieces = moving pieces

## plugins/game/src/screens/start.rs

sandbox = Sandbox
an-island-to-shape-flood-and = An island to shape, flood and break
tube-sort = Tube sort
race-a-robot-arm = Race a robot arm

## plugins/game/src/screens/title.rs

build-it-flood-it-see-what = Build it. Flood it. See what holds.
back-to-your-world = Back to your world
nothing-is-saved-yet = Nothing is saved yet
continue = Continue
quit = Quit
educational-not-certified = Educational, not certified

## plugins/game/src/screens/top_bar.rs

instruments-studies-and-the-solvers-own = Instruments, studies and the solvers' own numbers
detail = Detail
timeline = Timeline
the-timeline-s-drag-it-to = The timeline: { $seconds } s. Drag it to go back.

## plugins/game/src/screens/worlds/gallery.rs

size = Size
samples-a-side = Samples a side
m-cells = { $f32 } m cells

## plugins/game/src/screens/worlds/import.rs

by-cells-from-to-have-no = { $columns } by { $rows } cells, from { $low } to { $high }. { $elevation } have no data.
the-file-could-not-be-read = the file could not be read
type-a-path-or-drop-a = Type a path, or drop a file on the window
read = Read
reading-the-file = Reading the file
esri-ascii-geotiff-xyz-bit-png = ESRI ASCII, GeoTIFF, XYZ, 16-bit PNG, and SRTM .hgt. Any but the PNG may be zipped.
cell-size = Cell size
black = Black
white = White
heights-are = Heights are
as-read = as read
meters = meters
feet = feet
patch = Patch
by = by
cells = cells
an-aerial-picture-type-its-path = An aerial picture: type its path, or drop it
click-the-map-to-move-the = Click the map to move the patch. North is up.

## plugins/game/src/screens/worlds/mod.rs

worlds = Worlds
new-places-your-saves-real-ground = New places, your saves, real ground
new = New
saves = Saves
real-ground = Real ground
open-a-file = Open a file…

## plugins/game/src/screens/worlds/saves.rs

nothing-is-saved-yet-2 = Nothing is saved yet.
a-name-for-this-world = A name for this world
save-as = Save as
save-and-export = Save and export
ground-as = Ground as
auditing = Auditing…
load = Load
export-as-one-file = Export as one file
not-whole-2 = Not whole:
over-need-not-be-a-break = over 100% need not be a break, since buckling in a frame only warns, steel yields, and an overload may be brief
worst-utilization = worst utilization { $peak }%

## plugins/game/src/session/autosave.rs

autosave-is-not-working = autosave is not working
loadpath-did-not-close-properly = Loadpath did not close properly
your-world-was-kept-and-is = Your world was kept, and is among your saves as “{ $name }”.
recover-it = Recover it
later = Later

## plugins/game/src/session/mod.rs

as-left = (as left)

## plugins/game/src/session/opening.rs

restart = Restart
start-this-world-again = Start this world again
there-is-no-save-to-load = there is no save to load yet
this-worlds-changes-could-not-be = this world's changes could not be kept, so it stays open
opened = Opened “{ $name }”.
loaded = Loaded “{ $folder }”.
the-world-you-left-is-saved = The world you left is saved as “{ $name }”.
another-loadpath-has-just-changed-this = Another Loadpath has just changed this save, so saving will make a copy.
another-loadpath-has-this-save-open = Another Loadpath has this save open, so saving will make a copy.
this-world-comes-from-loadpath-it = This world comes from Loadpath { $version }. It goes on by today's physics, so results may differ.

## plugins/game/src/session/saving.rs

save = Save
saved = Saved “{ $name }”
there-is-already-a-save-called = there is already a save called “{ $name }”; choose another name
wrote-to-hand-in = Wrote { $file }, to hand in.

## plugins/game/src/session/signing.rs

in-a-class-your-name-can = In a class? Your name can go in your saves, for your teacher. Settings can change it.
use-it = Use it
no-name = No name
your-name-optional = Your name (optional)

## plugins/game/src/session/visiting.rs

you-are-watching-another-world = You are watching another world.
back-to-mine = Back to mine

## plugins/game/src/tools/beam.rs

beam = Beam
drag-from-point-to-point-ends = Drag from point to point. Ends that meet weld. { $side_view } gives a flat view to draw in.
plate = Plate
drag-from-corner-to-corner = Drag from corner to corner.
width = Width
section-depth = Section depth
welded = Welded
pinned = Pinned
sliding-end = Sliding end
thickness = Thickness

## plugins/game/src/tools/block.rs

block = Block
click-the-ground-or-a-face = Click the ground or a face. Touching blocks weld.
materials = materials
cylinder = Cylinder
click-the-ground-or-a-face-2 = Click the ground or a face. Its flat ends weld.
length = Length
height = Height
diameter = Diameter

## plugins/game/src/tools/brush.rs

radius = Radius
strength = Strength

## plugins/game/src/tools/building.rs

masonry = masonry
wood = wood
turn-it-left = Turn it left
turn-it-right = Turn it right
footing = Footing
fix-it-where-it-touches-the = Fix it where it touches the ground. Without one it stands by friction.
draw-level = Draw level
in-empty-air-draw-in-a = In empty air, draw in a level plane and not an upright one.

## plugins/game/src/tools/clipboard.rs

click-to-set-it-down-and = Click to set it down. { $turn_left } and { $turn_right } turn it, and { $mirror } mirrors it.
place = Place
copy-the-selection = Copy the selection
move-the-selection = Move the selection
delete-the-selection = Delete the selection
mirror-it = Mirror it
select-something-first-with-the-select = select something first, with the Select tool
saved-the-blueprint = Saved the blueprint “{ $path }”
turn = Turn
mirror = Mirror

## plugins/game/src/tools/cutaway/drawing.rs

m-long-heights-drawn-blue-the = { $length_m } m long, heights drawn ×{ $stretch }. Blue: the water table, with wet soil tinted below it. Dashes: the ground at the start.
nothing-drives-a-slip-circle-here = Nothing drives a slip circle here.
worst-circle-factor-of-safety = Worst circle: factor of safety { $factor_of_safety }
kn-hold-and-kn-drive = { $driving_kn } kN hold and { $driving_kn2 } kN drive
by-bishop-over-slices-and-a = By Bishop, over { $count } slices and a radius of { $radius_m } m: { $sums }, for each meter across.

## plugins/game/src/tools/cutaway/mod.rs

cutaway = Cutaway
drag-a-line-down-a-slope = Drag a line down a slope to see the layers, the water table and the worst slip circle.
cutaway-2 = cutaway
close-the-cutaway = Close the cutaway

## plugins/game/src/tools/erase.rs

erase = Erase
click-a-part-a-body-a = Click a part, a body, a spring, a source, a waterwork, a drain or a place in the village to remove it.

## plugins/game/src/tools/force.rs

force = Force
click-a-part-to-press-down = Click a part to press down on it.
alternating-at-is-steady = Alternating at (0 is steady)
grows-over = Grows over

## plugins/game/src/tools/grab.rs

grab = Grab
drag-anything-let-go-while-moving = Drag anything. Let go while moving to throw it.

## plugins/game/src/tools/groundworks.rs

plant = Plant
hold-to-plant-roots-hold-a = Hold to plant. Roots hold a slope, and turf stands up to a flow.
riprap = Riprap
hold-to-lay-stones-against-erosion = Hold to lay stones against erosion. A size of 0 clears them.
land-drain = Land drain
drag-a-buried-drain-across-a = Drag a buried drain across a slope, to lower its water table.
rooted-soil = rooted soil
stones = Stones
depth = Depth

## plugins/game/src/tools/hinge.rs

hinge = Hinge
click-beside-a-joint-to-free = Click beside a joint to free it, or mid-part to hinge it to the world.
motor = Motor
a-hinge-that-turns-by-itself = A hinge that turns by itself, about the face you click.
speed = Speed
torque = Torque

## plugins/game/src/tools/kit/bar.rs

play = Play
make-it-flow = Make it flow
edit = Edit

## plugins/game/src/tools/kit/flat.rs

both-sides = Both sides
draw-one-side-and-get-both = Draw one side and get both, with the cross members.
how-far-apart-they-are = How far apart they are.
symmetry = Symmetry
look-along-the-other-axis = Look along the other axis
back-to-the-d-view = Back to the 3D view

## plugins/game/src/tools/kit/gesture.rs

use-the-tool-mid-screen = Use the tool mid-screen

## plugins/game/src/tools/land.rs

ground-2 = Ground
earth = earth
riprap-2 = riprap
drain = drain
ground-tools = Ground tools
raise = Raise
hold-to-raise-the-land-pile = Hold to raise the land. Pile it too steep and it slides.
lower = Lower
hold-to-dig = Hold to dig.
smooth = Smooth
hold-to-smooth-the-land = Hold to smooth the land.
flatten = Flatten
hold-to-level-the-land-to = Hold to level the land to where you began.
paint = Paint
hold-to-change-what-the-ground = Hold to change what the ground is made of.
heap = Heap
hold-to-pour-loose-soil = Hold to pour loose soil.
sand = sand

## plugins/game/src/tools/look.rs

look = Look
drag-to-look-around-and-with = Drag to look around, and with Shift to move. Scroll to zoom.

## plugins/game/src/tools/mod.rs

throw = Throw
throw-grab = Throw, grab
building-tools = Building tools
rig = Rig
damper = damper
isolator = isolator
rigging-tools = Rigging tools
select = Select
select-erase-inspect = Select, erase, inspect

## plugins/game/src/tools/pouring.rs

water-2 = Water
hold-to-pour-water = Hold to pour water.
lava-2 = Lava
hold-to-pour-lava-it-turns = Hold to pour lava. It turns to rock in water.

## plugins/game/src/tools/restyling.rs

material = Material
thinner = Thinner
thicker = Thicker
set-the-section = Set the section

## plugins/game/src/tools/sections.rs

solid = Solid
round = Round
tube = Tube
pipe = Pipe
i-beam = I-beam
wall-thickness = Wall thickness

## plugins/game/src/tools/select.rs

my-design = My design
click-or-drag-a-box-to = Click, or drag a box, to select. Shift adds.
whole-structure = Whole structure
move = Move
copy = Copy
delete = Delete
save-blueprint = Save blueprint
blueprints = Blueprints…
none-saved-yet = None saved yet

## plugins/game/src/tools/shaker.rs

shaker = Shaker
click-to-set-down-a-table = Click to set down a table that shakes. Then build on it.
shake-table = Shake table
steel = steel
amplitude = Amplitude
frequency = Frequency

## plugins/game/src/tools/sources.rs

source = Source
gate = gate
spillway = spillway
culvert = culvert
pump = pump
wheel = wheel
sources-waterworks = Sources, waterworks
spring = Spring
click-to-place-a-spring-of = Click to place a spring of water.
water-spring = Water spring
drain-2 = Drain
click-to-place-a-drain = Click to place a drain.
vent = Vent
click-to-open-a-lava-vent = Click to open a lava vent.
flow-2 = Flow

## plugins/game/src/tools/spans.rs

bridge = Bridge
bridge-tools = Bridge tools
deck = Deck
drag-a-road-from-bank-to = Drag a road from bank to bank. Beams and cables can then be drawn from its joints.
truss = Truss
drag-from-bank-to-bank-for = Drag from bank to bank, for a road between two trusses.
arch = Arch
drag-from-bank-to-bank-for-2 = Drag from bank to bank, for a road on two arches.
stays = Stays
drag-from-bank-to-bank-for-3 = Drag from bank to bank, for a road that hangs from masts by steel cables.
joint = Joint
drag-a-joint-and-its-members = Drag a joint, and its members follow.
road = Road
panels = Panels
auto = auto
cables = Cables
over = Over
under = Under
members = Members

## plugins/game/src/tools/springs.rs

coil = Coil
drag-between-two-things-or-from = Drag between two things, or from one into the air.
tether = Tether
drag-between-two-things-or-from-2 = Drag between two things, or from one into the air. It only pulls.
damper-2 = Damper
drag-between-two-things-it-resists = Drag between two things. It resists movement, and carries nothing at rest.
cable = Cable
drag-between-two-things-give-it = Drag between two things. Give it knots, and other cables can hang from them.
sag = Sag
pulled-to = Pulled to
knots = Knots
damping = Damping
stiffness = Stiffness
snaps-at-is-never = Snaps at (0 is never)

## plugins/game/src/tools/supports.rs

fix = Fix
click-a-part-to-hold-it = Click a part to hold it fast there.
pin = Pin
click-a-part-to-hold-it-2 = Click a part to hold it there but let it turn.
roller = Roller
click-a-part-to-hold-it-3 = Click a part to hold it up but let it roll. { $turn_left } and { $turn_right } turn the track.
isolator-2 = Isolator
click-the-foot-of-each-column = Click the foot of each column, so that the ground can move under it.

## plugins/game/src/tools/throw.rs

click-anything-to-throw-a-ball = Click anything to throw a ball at it.
granite = granite

## plugins/game/src/tools/village.rs

houses = Houses
click-to-put-down-a-building = Click to put down a building, or a boat on water. { $turn_left } and { $turn_right } turn it.
plots = Plots
drag-a-road-or-a-vehicles = Drag a road or a vehicle's route, or from corner to corner of anything else.
the = The { $kind }
house = House
cabin = Cabin
school = School
mill = Mill
lighthouse = Lighthouse
boat = Boat
field = Field
trees = Trees
vehicle = Vehicle
what-i-built = What I built
waits = Waits

## plugins/game/src/tools/wall.rs

wall = Wall
drag-along-the-ground-its-top = Drag along the ground. Its top is level, so it makes a dam.
height-at-the-lower-end = Height at the lower end

## plugins/game/src/tools/waterworks.rs

gate-2 = Gate
drag-across-a-channel-or-along = Drag across a channel, or along a wall, for a sluice gate.
spillway-2 = Spillway
drag-across-a-channel-or-along-2 = Drag across a channel, or along a dam, for water to spill over.
culvert-2 = Culvert
drag-from-one-side-of-a = Drag from one side of a bank or a wall to the other.
pump-2 = Pump
drag-from-the-water-to-where = Drag from the water to where it is to go.
wheel-2 = Wheel
drag-its-axle-across-a-stream = Drag its axle across a stream. It drives the nearest pump or hinge.
waves = Waves
drag-a-wave-maker-across-the = Drag a wave maker across the water.
click-a-gate-a-pump-or = Click a gate, a pump or another waterwork to turn it on or off.
opens-by = Opens by
crest = Crest
lifts-up-to = Lifts up to
period = Period
only-when-deeper-than = Only when deeper than

## plugins/game/src/tools/weights.rs

weight = Weight
click-to-set-down-a-loose = Click to set down a loose weight.
cart = Cart
click-to-set-down-a-cart = Click to set down a cart that drives ahead. { $turn_left } and { $turn_right } turn it.
mass = Mass

## plugins/game/src/ui/dialogs.rs

this-desktop-has-no-file-dialog = This desktop has no file dialog. Install xdg-desktop-portal or zenity, or drop the file on the window.

## plugins/game/src/ui/layout.rs

close-escape = Close (Escape)

## plugins/game/src/ui/typed.rs

degrees = degrees

## plugins/game/src/unattended/screenshot.rs

the-window-closed-before-the-screenshot = the window closed before the screenshot was taken

## plugins/view/src/overlay.rs

factor-of-safety-below-fails = Factor of safety (below 1 fails)
soil-below-the-water-table = Soil below the water table (%)
elevation-m-with-a-line-every = Elevation (m), with a line every { $terrain } m
cut-and-fill-since-the-start = Cut and fill since the start (m)
greatest-depth-so-far-m = Greatest depth so far (m)
greatest-speed-so-far-m-s = Greatest speed so far (m/s)
when-the-water-arrived-s = When the water arrived (s)
utilization-of-strength = Utilization (% of strength)
axial-stress-kpa-tension-is-positive = Axial stress (kPa; tension is positive)
deflection-mm = Deflection (mm)
fatigue-damage-of-life = Fatigue damage (% of life)
chance-of-sliding-for-assumed-ranges = Chance of sliding (%), for assumed ranges
no-hazard-map-yet = No hazard map yet
axial-force-kn-tension-is-positive = Axial force (kN; tension is positive)
shear-force-kn = Shear force (kN)
bending-moment-kn-m-drawn-on = Bending moment (kN·m), drawn on the stretched side
share-of-the-load-on-its = Share of the load (%), on its way to the ground. Select a part to follow its load.
natural-colors = Natural colors
slope-factor-of-safety = Slope factor of safety
ground-moisture = Ground moisture
contours = Contours
cut-and-fill = Cut and fill
greatest-depth = Greatest depth
greatest-speed = Greatest speed
arrival-time = Arrival time
utilization = Utilization
tension-and-compression = Tension and compression
deflection = Deflection
fatigue = Fatigue
chance-of-sliding = Chance of sliding
axial-force = Axial force
shear = Shear
moment = Moment
load-path = Load path

## plugins/view/src/quality.rs

low = low
medium = medium
high = high

## plugins/view/src/solids.rs

concrete = concrete

## plugins/wind/tool/src/lib.rs

wind = Wind
click-to-blow-from-where-you = Click to blow from where you are toward that point.
gusts = Gusts
calm = Calm
