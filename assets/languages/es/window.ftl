# Model-translated from the English.

every-command-but-play-works-with = Todos los comandos, salvo `play`, funcionan sin ventana. Prueba `loadpath run island --seconds 10`.
there-is-no-display-to-open = no hay ninguna pantalla en la que abrir una ventana ({ $error }).
loadpath-needs-vulkan-metal-directx-or = Loadpath necesita Vulkan, Metal, DirectX 12 u OpenGL 3.3. Actualiza el controlador gráfico; en Debian, mesa-vulkan-drivers incluye uno por software.
there-is-no-usable-graphics-adapter = no hay ningún adaptador gráfico utilizable.

this-account-has-no-home-folder = esta cuenta no tiene una carpeta personal donde guardar archivos
a-name-needs-to-characters-no = un nombre debe tener de 1 a { $longest_name } caracteres, no puede empezar ni acabar en punto, ni contener / \ : * ? " < > |, ni ser uno reservado por Windows, como CON
cannot-make = no se puede crear { $folder }: { $error }
cannot-write = no se puede escribir { $path }: { $cause }
cannot-set-aside = no se puede apartar { $path }: { $error }

move-forward = Avanzar
move-back = Retroceder
move-left = Ir a la izquierda
move-right = Ir a la derecha
fly-up = Subir
fly-down = Bajar
look-left = Mirar a la izquierda
look-right = Mirar a la derecha
look-up = Mirar arriba
look-down = Mirar abajo
zoom-in = Acercar
zoom-out = Alejar

flat-view-from-the-side = Vista lateral plana

orbit = Orbitar
walk = Caminar
fly = Volar
from-the-side = De lado
right-drag-to-circle-to-move = Arrastra con el botón derecho para girar, usa { $moving } para moverte y la rueda para el zoom.
right-drag-to-pan-and-scroll = Arrastra con el botón derecho para desplazarte y usa la rueda para el zoom. { $side_view } vuelve a la vista 3D.
right-drag-to-look-to-walk = Arrastra con el botón derecho para mirar, usa { $moving } para caminar, { $pause_or_jump } para saltar y Mayús para correr.
right-drag-to-look-to-fly = Arrastra con el botón derecho para mirar, usa { $moving } para volar, y { $up } y { $down } para subir y bajar.
orbit-walk-or-fly = Orbitar, caminar o volar

undo = Deshacer
redo = Rehacer

space = Espacio
enter = Intro
backspace = Retroceso
del = Supr
ctrl = Ctrl

quality = calidad
the-file-is-kept-as-settings = El archivo se conserva como settings.broken.ron.
the-settings-are-back-at-their = los ajustes han vuelto a sus valores predeterminados: { $error }.{ $kept }

the-window-closed-because-of-the = la ventana se cerró por el error anterior

stop = Parar
run-the-audit = Auditar
world-of = Mundo { $done } de { $worlds }
drops-nine-cases-of-pile-with = Suelta nueve tipos de montón con el brazo quieto y comprueba que todos quedan en reposo.
the-audit-failed = La auditoría falló: { $error }
layouts = Disposiciones
seed = Semilla
for = durante
of-settled-ejected = En reposo: { $settled } de { $worlds }, expulsados: { $ejected }
with = Con { $mistakes }
never = nunca
by-step = en el paso { $step }
ejected-at-rest = expulsados: { $ejected }, en reposo: { $rest }
peak-speed-m-s-penetration-mm = Pico: velocidad { $peak_speed_m_s } m/s, penetración { $peak_penetration_m } mm
last-second-gap-mm = Último segundo: { $figures }, holgura { $gap_m } mm
replay = Repetir
replay-2 = Repetir { $seed }
seed-2 = Semilla { $seed }: { $faults }

work-the-gripper = Manejar la pinza

sort = Clasificar
pile = Montón
audit = Auditoría

nominal = nominales
randomized = al azar
fat-long-heavy = gruesos, largos, pesados
thin-short-light = finos, cortos, ligeros
custom = a medida
basket = Cesta
rolling-friction = Fricción de rodadura
torsional-friction = Fricción de torsión
spin-at-release = Giro al soltar
classic-mistakes = Errores típicos
with-2 = Con «{ $name }», { $effect }.
settled = En reposo
the-sort-began-at-step = La clasificación empezó en el paso { $step }
quiet-since-step = Quieto desde el paso { $step }
not-settled = Aún se mueve
step = Paso { $step }: { $verdict }
last-second = Último segundo
greatest = Máximo
limit = Límite
drop-and-watch = Soltar y mirar
the-arm-stays-still = El brazo se queda quieto
drop-and-sort = Soltar y clasificar
the-arm-sorts-it = El brazo lo clasifica
tubes = Tubos
sizes = Tamaños
finger-friction = Fricción de los dedos

you-win-the-arm-could-not = Ganas tú: el brazo no pudo terminar este montón.
you-beat-the-arm-by-s = ¡Le ganas al brazo por { $lead_s } s!
a-dead-heat = ¡Empate!
the-arm-wins-by-s = El brazo gana por { $lead_s } s.
the-arm-has-finished-see-how = El brazo ha terminado. A ver cuánto te acercas.
replaying-from-the-start-taking-the = Repitiendo desde el principio. Si tomas la pinza, la repetición termina.

move-picks-up-and-lets-go = { $forward } { $left } { $back } { $right } mueven, { $grip } agarra y suelta, y { $turn_left } y { $turn_right } giran.
blue-has-one-band-and-goes = El azul tiene una franja y va a la izquierda; el naranja tiene dos y va a la derecha.
you-can-click-three-moves-ahead = Puedes adelantar tres movimientos con tus clics. El borde más cercano de la cesta ahorra tiempo.
you = Tú
arm = Brazo
pile-tries-dropped = Montón { $seed } · intentos { $attempts } · caídos { $dropped }
races-you-the-arm = Carreras: tú { $won }, el brazo { $lost }
ejected-and-out-of-the-task = Expulsados y fuera de la tarea: { $ejected }
line-up-with-the-tube = Alinear con el tubo
keys-and-tips = Teclas y consejos
drop-this-pile-again-and-sort = Suelta otra vez este montón y clasifícalo contra el tiempo del brazo
race-the-arm = Retar al brazo
let-the-arm-sort = Dejar al brazo
take-the-gripper = Tomar la pinza
change-who-works-the-gripper-as = Cambia quién maneja la pinza, con todo tal como está
next-pile = Otro montón
drop-the-pile-with-the-next = Suelta el montón con la semilla siguiente
watch-this-episode-again-with-every = Vuelve a ver esta ronda, con todos sus movimientos
the-arms-run-failed = El turno del brazo falló: { $error }
of = { $sorted } de { $of }
all-sorted = Todo clasificado.
the-arm-is-still = El brazo está quieto.
waiting-for-the-pile-to-be = Esperando a que el montón se quede quieto…
the-arm-has-given-up-on = El brazo ha renunciado al resto.
the-arm-is-sorting = El brazo está clasificando.
click-a-tube-then-the-basket = Haz clic en un tubo y luego en la cesta de su color.

pupil = Estudiante
file = Archivo
world = Mundo
predicted = Predicción
measured = Medición
formula = Fórmula
unit = Unidad
result = Resultado
stars = Estrellas
verdict = Veredicto
remarks = Observaciones
gradebook = Calificaciones
wrote = Se guardó { $path }

class = Clase
check-your-pupils-saves = Revisa las partidas de tu clase
drop-your-classs-folder-on-the = Suelta en la ventana la carpeta de tu clase. Cada partida se comprueba y se vuelve a ejecutar desde el principio.
the-path-of-a-folder-of = Ruta de una carpeta de partidas
browse = Explorar…
check = Comprobar
export-a-gradebook = Exportar calificaciones
replaying-of = Repitiendo { $place } de { $count }
reading-of = Leyendo { $place } de { $count }

replay-matches = La repetición coincide
whole = Íntegra
cannot-tell = No se sabe
altered = Alterada
cannot-be-read = Ilegible
the-same-work-as = el mismo trabajo que «{ $path }»
open = Abrir «{ $file }»

a-personal-best-for = Récord personal: { $stars } por { $cost }

challenges = Desafíos
save-the-villages-on-a-budget = Salva los pueblos sin pasarte del presupuesto
campaign = Campaña
all-levels = Todos los niveles
level-editor = Editor de niveles
shared-design = Diseño compartido
leaderboard = Clasificación
shape-the-land-and-put-a = Modela el terreno y pon en él un pueblo con las herramientas de siempre. Después, el editor fija la zona de obra, el presupuesto, los peligros y los objetivos.
from-this-world = Desde este mundo
to-change-a-level-open-it = Para cambiar un nivel, ábrelo y elige «Desde este mundo». Los tuyos aparecen primero en «Todos los niveles».

you-can-click-gates-and-pumps = Puedes hacer clic en compuertas y bombas mientras corre el reloj.
other-worlds = Otros { $samples } mundos
it-failed-in = Falló en este caso: { $words }.
watch-that-one = Ver ese caso
your-best-for = Tu récord: { $stars } por { $cost }
hint = Pista
another-hint = Otra pista
test-the-design = Probar el diseño
run-the-study = Hacer el estudio
studying-it = Estudiando…
next-level = Siguiente nivel
back-to-the-design = Volver al diseño
start-over = Empezar de cero
copy-code = Copiar código
it-does-not-count = No cuenta.
it-held-but-over-budget = Resistió, pero supera el presupuesto en { $budget }.
it-held = ¡Resistió!
it-failed-after-s = Falló a los { $seconds } s.
time-ran-out = Se acabó el tiempo.
the-test-is-void = La prueba es nula: { $foul }.
first-to-go-at-s-by = Lo primero en fallar, a los { $seconds } s: { $material }, por { $mode }, al { $percent } % de su resistencia.
first-to-go = Primera pérdida: { $first }.
first-goal-missed = Primer objetivo incumplido: «{ $first }».
show-me = Muéstrame
of-over-budget = de { $budget }: presupuesto superado
of-2 = de { $budget }
and = { $rest } y { $last }
survived-of-worlds-with-other = Resistió en { $survived } de { $samples } mundos con variaciones de { $names }
also-survive-worlds-with-other = Resiste también en { $samples } mundos con variaciones de { $names }
hold-within-the-budget = Resiste, dentro del presupuesto
hold-for-or-less = Resiste, por { $thrifty } o menos
hold-and-spend-nothing = Resiste, sin gastar nada
earthworks = movimiento de tierras
planting = plantación
prices = Precios

site = Zona de obra
drag-from-corner-to-corner-of = Arrastra de esquina a esquina de la zona donde se podrá construir.
spot = Origen
click-where-it-is-to-come = Haz clic en el lugar de donde debe venir.
a-meadow = Un prado
a-hillside = Una ladera
a-valley = Un valle
a-shore = Una costa

flood = Crecida
rain = Lluvia
quake = Sismo
gale = Vendaval
tsunami = Tsunami
eruption = Erupción
an-event = Un suceso
toward = hacia
rocks = rocas
its-name = Su nombre
what-the-player-is-told = Lo que se le dice a quien juega
a-hint = Una pista
save-and-play = Guardar y jugar
save-the-level = Guardar el nivel
mark-the-site = Marcar la zona de obra
the-test-lasts = La prueba dura
budget = Presupuesto
two-stars-at = Dos estrellas con
on-sale = A la venta
to-be-saved = Hay que salvar
add-buildings = Añadir edificios
add-plots = Añadir parcelas
hazards = Peligros
remove-it = Quitar
at = a los
move-it = Mover
gates-and-pumps-can-be-worked = Las compuertas y bombas se pueden accionar en la prueba
open-in-the-side-view = Abrir en la vista lateral

tool = herramienta
operate = Accionar

try-again = Reintentar
experiment = 2  Experimenta
teachers-note = Nota para docentes
export-readings = Exportar lecturas
off = no
on = sí
run-again = Ejecutar otra vez
run = Ejecutar
predict-again = Predecir otra vez
make-a-prediction-first = Primero haz una predicción.
predict = 1  Predice
your-prediction = Tu predicción
not-understood-type-a-number-with = No se entiende. Escribe un número, sin unidad.
not-understood-type-a-number-in = No se entiende. Escribe un número, en { $unit }.
compare = 3  Compara
there-was-nothing-to-measure-in = En este ensayo no hubo nada que medir. Mueve un control y ejecútalo otra vez.
none = nada
measured-below-the-formula = La medición queda un { $percent } % por debajo de la fórmula
measured-above-the-formula = La medición queda un { $percent } % por encima de la fórmula
value = valor
settings = Ajustes

wrote-open-it-in-a-browser = Se guardó { $path }. Ábrelo en un navegador para imprimirlo.
is-the-name-of-a-built = «{ $title }» es el nombre de un nivel incluido en el juego; elige otro
wrote-any-text-editor-can-change = Se guardó { $path }. Puedes cambiarlo con cualquier editor de texto.

lessons = Lecciones
predict-try-it-and-check-the = Predice, prueba y comprueba la fórmula
predict-experiment-then-see-the-measurement = Predice, experimenta y compara la medición con la fórmula. Cada lección tiene una nota y una ficha de trabajo.
make-a-lesson-from-this-world = Crear una lección con este mundo
your-own = Tus creaciones
built-in = Del juego
make-a-copy-to-edit = Hacer una copia para editar
worksheet-for = Ficha de trabajo: { $name }

a-lesson-from-this-world = Una lección con este mundo
it-begins-with-the-land-water = Empieza con el terreno, el agua, las estructuras y los instrumentos tal como están ahora, y sigue desde ahí.
name = Nombre
what-the-class-is-to-predict = Lo que la clase debe predecir
what-is-measured-a-reading-or = Lo que se mide: una lectura o una fórmula con lecturas
with-no-instrument-in-the-world = Sin instrumentos en el mundo, lo único que se puede medir es `breaks`.
choose-a-reading = Elige una lectura
what-theory-gives-a-number-or = Lo que da la teoría: un número o una fórmula como sqrt(g * 2)
measure-after = Medir tras
save-the-lesson = Guardar la lección
cancel = Cancelar

begin = Empezar
go-on = Seguir
every-level-is-won = Has superado todos los niveles.
your-best = Tu récord: { $cost }
of-3 = ★ { $earned } de { $levels }

go-to-this-moment = Ir a este momento
not-a-goal = { $text } (no es un objetivo)
other-places-that-came-through = Otros lugares que se salvaron: { $spared }

the-designs-code-is-copied-and = El código del diseño está copiado, y también en { $path }
after-a-test-copy-code-gives = Tras una prueba, «Copiar código» da el diseño como una línea de texto. Pega una aquí: se comprueba con las reglas del nivel y se vuelve a probar ante tus ojos.
paste = Pegar
the-clipboard-holds-no-text = el portapapeles no contiene texto
check-and-replay = Comprobar y repetir
no-score-is-taken-from-a = No se toma ninguna puntuación de las partidas. Cada diseño se vuelve a construir y a probar en tu copia de su nivel.
type-the-path-of-a-folder = Escribe la ruta de una carpeta de partidas, o suéltala en la ventana
rank = Clasificar
export = Exportar
replayed-of = Repetidas: { $relaxed } de { $count }

of-s = { $now_s } de { $seconds } s

inspect = Examinar
views = Vistas
timing = Tiempos
record = Registro
verify = Verificar
debug = depuración

holds-the-solvers-to-closed-forms = Compara los solucionadores con soluciones exactas. Superarlo no equivale a una validación.
run-the-checks = Hacer las comprobaciones
of-4 = { $group } { $group2 }: { $passed } de { $group3 }
for-2 = { $measured }, frente a { $expected } ± { $tolerance }

click-the-ground-a-part-a = Haz clic en el terreno, una pieza, una unión, un resorte o un tubo.
it-has-broken-or-is-gone = Se ha roto o ya no está.
how-likely-is-this-to-fail = ¿Qué probabilidad hay de que esto falle?
put-a-nan-in-its-water = Poner un NaN en su agua
to-see-it-isolated-and-counted = Para ver cómo se aísla y se anota en el registro.

debug-2 = Depurar
debug-overlay = Capa de depuración

the-last-simulated-second-took-ms = El último segundo simulado tardó { $total_s } ms

time-accurate = fiel en el tiempo
not-time-accurate = no fiel en el tiempo
tick-s-not-certified = Tic { $tick } · { $tick2 } s · { $timing } · sin certificar
counters = Contadores
timing-2 = tiempos

click-the-ground-a-part-a-2 = Haz clic en el terreno, una pieza, una unión o un resorte para ver sus valores.

colliders = colisionadores
contacts = contactos
forces = fuerzas
flow = flujo
outlines-a-body-that-is-awake = Contornos. Un cuerpo activo tiene además una cruz en su centro de masas.
a-cross-at-each-loaded-point = Una cruz en cada punto cargado y una línea a lo largo de su normal.
contact-forces-loads-and-support-reactions = Fuerzas de contacto, cargas y reacciones en los apoyos. La longitud crece con la raíz cuadrada, hasta la mayor.
water-and-lava-length-goes-as = Agua y lava. La longitud crece con la velocidad, hasta la mayor.

remove = Quitar
start = Iniciar
channel = canal
least-greatest = mínimo { $least }, máximo { $greatest }

measure = Medir
instruments = Instrumentos
choose-one-then-click-where-it = Elige uno y haz clic donde quieras ponerlo. Los instrumentos miden el mundo sin alterarlo.
export-csv = Exportar CSV
clear-plots = Borrar gráficas

ruler = Regla
click-each-end-an-end-follows = Haz clic en cada extremo. Cada extremo sigue a aquello sobre lo que está.
stopwatch = Cronómetro
it-starts-now-and-stops-when = Arranca ahora y se para cuando tú digas o con la primera rotura.
depth-gauge = Medidor de nivel
click-where-water-or-lava-is = Haz clic donde hay, o habrá, agua o lava.
load-cell = Célula de carga
click-near-a-joint-a-spring = Haz clic cerca de una unión, un resorte o un cuerpo suelto.
cross-section = Perfil transversal
click-each-end-of-a-line = Haz clic en cada extremo de una línea sobre el terreno.
soil-probe = Sonda de suelo
click-a-slope = Haz clic en una ladera.
survey = Levantamiento
click-two-opposite-corners-of-an = Haz clic en dos esquinas opuestas de un área.
ruler-2 = regla
watch = cronómetro
gauge = medidor
cell = célula
section = perfil
probe = sonda
survey-2 = levantamiento

no-reading = sin lectura
plot = gráfica
ground = terreno
water = agua
rock = roca
lava = lava

modes = modos
mode-shapes = Modos de vibración
solving = Calculando…
build-a-structure-to-see-the = Construye una estructura para ver de qué formas vibra.
buckles-at-times-its-load = Pandea con { $factor } veces su carga
drawn-slower-and-larger-than-life = Se dibuja más lento y más grande que en la realidad. Selecciona una pieza para ver otra estructura.
shake-the-ground-in-time-with = Sacudir el terreno a su ritmo

photo-mode = Modo foto
hour = Hora
time-of-day = Hora del día
zoom = Zoom
take-the-picture = Sacar la foto
leave = Salir

a-recorded-quake = Un sismo registrado
drop-a-csv-or-at-file = Suelta un archivo CSV o AT2, o escribe su nombre
play-it = Reproducir
times = factor

assumptions = Supuestos
spread = dispersión
with-3 = { $between } con { $between2 }:
fails-below = falla por debajo de
fails-above = falla por encima de
samples = muestras
seed-3 = semilla
sobol-indices = Índices de Sobol
takes-samples-inputs-runs = Requiere muestras × (entradas + 2) ejecuciones

cancelled = Cancelado.
all-studies = Todos los estudios
of-runs = { $f32 } de { $runs } ejecuciones

how-likely-is-it-to-fail = ¿Qué probabilidad hay de que falle?
map-the-slides = Mapa de deslizamientos
test-the-structures = Probar las estructuras
to-study-one-slope-or-one = Para estudiar una sola ladera o pieza, examínala.
examples = Ejemplos
a-study-files-path = Ruta de un archivo de estudio
in-this-worlds-record = En el registro de este mundo
failed = { $chance } de fallos
samples-2 =
    { $samples ->
        [one] { $samples } muestra{ $chance }
       *[other] { $samples } muestras{ $chance }
    }

wrote-the-study-its-samples-and = El estudio, sus muestras y sus gráficas se guardaron en { $folder }

study = Estudio
uncertainty-study = Estudio de incertidumbre

fails = falla { $failure }
rank-correlation-with-the-output = Correlación de rangos con la salida
spearman-pearson = { $name }: Spearman { $rank }, Pearson { $pearson }
sobol-index-alone-in-all = { $name }: índice de Sobol { $alone } de primer orden, { $total } total
the-as-samples-are-added-with = Evolución al añadir muestras: { $converging }, con un 95 % de confianza
scatter-plot = Diagrama de dispersión

and-lie-from-to-for-the = { $output }: { $mean } ± { $deviation }, y el 95 % queda entre { $low } y { $high }, con los intervalos supuestos abajo
least-median-greatest = Mínimo { $least }, mediana { $median }, máximo { $greatest }
samples-3 = Muestras
what-matters = Qué influye
convergence = Convergencia
show-the-map = Mostrar el mapa
against = frente a
and-fails = y falla
sample-gives = La muestra { $sample } da { $sample2 }{ $verdict }.
making-its-world = Creando su mundo…
click-a-sample-to-watch-that = Haz clic en una muestra para ver ese mismo mundo.
click-a-sample-to-see-its = Haz clic en una muestra para ver sus valores.

view = Vista
camera-and-overlays = Cámara y capas
next-overlay = Siguiente capa
sag-and-sway = Flecha y oscilación
times-larger = veces mayores
camera = Cámara
first-view = Vista inicial
export-a-gif = Exportar un GIF
the-last-ten-seconds = Los últimos diez segundos
cave = Cueva { $number }
overlay = Capa
legend = leyenda
exaggeration = exageración
sag-and-sway-are-drawn-times = La flecha y la oscilación se dibujan { $exaggeration } veces mayores de lo que son.
draw-them-true = Ver a escala real

storms-and-disasters = Tormentas y desastres
storms = Tormentas
dry = Seco
storm = Tormenta
time-lapse = Cámara rápida
off-2 = No
speeds-up-erosion-seepage-and-cooling = Acelera la erosión, la filtración y el enfriamiento. El agua y las estructuras siguen el ritmo del reloj.
beyond-the-map = Más allá del mapa
walls = Muros
open-2 = Abierto
calm-sea = Mar en calma
swell = Mar de fondo
surf = Rompientes
tide = Marea
short-waves-travel-more-slowly-than = Las olas cortas viajan más despacio que las largas, las piedras forman anillos y los barcos dejan estela. El agua exige varias veces más cálculo.
true-waves = Olas realistas
disasters = Desastres
it-needs-a-sea-beyond-the = Hace falta un mar más allá del mapa.
sweep = Barrido
to = a
a-sweep-takes = Un barrido dura
heading = Dirección
the-way-that-the-ground-shakes = La dirección en que se sacude el terreno, en sentido antihorario desde el este.
an-eruption-comes-from-the-highest = La erupción surge del punto más alto del terreno.

step-2 = Paso
step-one-tick = Avanzar un tic
pause-jump-on-foot = Pausa; a pie, saltar
pause = Pausa
slower = Más lento
faster = Más rápido
play = Acción
pause-or-go-on = Pausar o seguir

failed-first-by = Falló primero, por { $mode }

export-ten-seconds-as-a-gif = Exportar diez segundos como GIF
nothing-has-happened-yet-that-could = aún no ha pasado nada que se pueda grabar
loadpath-filming-s-to-go-escape = Loadpath: grabando, faltan { $left } s. Esc cancela.

nothing-has-broken-yet = aún no se ha roto nada
nothing-has-broken-as-far-back = no se ha roto nada en lo que abarca la línea de tiempo
show-the-first-break = Mostrar la primera rotura
break = Rotura
again = Otra vez
enough = Basta
a-member-buckled = Una barra de { $name } pandeó
a-member-yielded = Una barra de { $name } se plastificó
a-joint-cracked-in = Una unión de { $name } se agrietó por { $mode }
a-joint-failed-by = Una unión de { $name } falló por { $mode }
kn-of-pull = { $axial } kN de tracción
kn-of-push = { $axial } kN de compresión
it-carried-kn-of-shear-kn = Soportaba { $axial }, { $shear } kN de cortante, { $bending } kN·m de flexión y { $twist } kN·m de torsión.
the-ground-under-it-had-gone = El terreno de debajo había desaparecido.
that-is-all-that-it-can = Es todo lo que puede soportar. Se queda doblada y pasa la carga de más a sus vecinas.
the-push-bent-it-sideways-which = La compresión la dobló hacia un lado, y así ganó más palanca para seguir doblándola.
it-had-moved-further-than-its = Se había movido más de lo que permite su apoyo.
that-is-of-its-strength-once = Es el { $percent } % de su resistencia, repetido demasiadas veces.
that-is-of-what-it-could = Es el { $percent } % de lo que podía soportar.
the-m-section-at-m-after = La sección de { $area_m2 } m² en ({ $x }; { $y }; { $z }) m, a los { $tick } s.

back = Atrás
rewind-five-seconds = Retroceder cinco segundos
rewound-to-s = De vuelta a los { $tick } s

test-a-design = Probar un diseño
return-to-the-design = Volver al diseño
testing-press-to-return-to-your = Probando. Pulsa { $key } para volver a tu diseño.
no-design-is-being-tested = no se está probando ningún diseño
back-at-your-design-and-paused = De vuelta en tu diseño, y en pausa.
test-your-design-and-come-back = Prueba tu diseño y recupéralo después intacto
test = Probar
return-to-your-design = Volver a tu diseño
design = Diseñar

menu = Menú
menu-escape = Menú (Esc)
measuring = midiendo…
fps-chunk-updates-s = { $frames } fps · { $chunks } sectores actualizados/s
land-in-time-lapse = Terreno a cámara rápida ×{ $times }

break-something = Romper algo
click-the-brick-gatehouse-to-throw = Haz clic en el portal de ladrillo para lanzarle una bola.
see-why-it-broke = Ver por qué se rompió
press-to-watch-the-first-break = Pulsa { $first_break } para ver la primera rotura a cámara lenta.
time-is-yours = El tiempo es tuyo
pauses-and-goes-on-drag-the = { $pause_or_jump } pausa y reanuda. Arrastra la línea de tiempo, arriba, para retroceder.
shape-the-land = Modelar el terreno
press-and-hold-the-button-on = Pulsa { $value } y mantén pulsado el botón sobre la hierba. Para mirar alrededor, arrastra con el botón derecho o usa las flechas.
pour-water = Verter agua
press-for-water-or-for-lava = Pulsa { $value } para agua o { $value2 } para lava, y viértela sobre tu colina.
build = Construir
press-and-stack-some-blocks-build = Pulsa { $value } y apila unos bloques. Construye hacia un lado hasta que se partan.
that-is-all-there-is-to = Y eso es todo
takes-you-there-on-foot-escape = { $camera } te lleva allí a pie. Esc abre los desafíos y las lecciones.
skip = Omitir
done = Listo

show-in-folder = Mostrar en la carpeta
save-a-copy = Guardar una copia…
close = Cerrar
cannot-read = no se puede leer { $from }: { $error }

keys = Teclas
the-left-button-uses-the-tool = El botón izquierdo usa la herramienta, arrastrar con el derecho gira la vista (con Mayús, la desplaza) y la rueda hace zoom. En un panel táctil, pellizca o desliza para hacer zoom, y desliza de lado para girar. Tab recorre los menús y Esc vuelve atrás.
this-list = Esta lista
click-a-key-to-change-it = Haz clic en una tecla para cambiarla.
restore-the-usual-keys = Restablecer las teclas
press-a-key = Pulsa una tecla

automatic = automático
add-a-language = Añadir un idioma
its-tag-such-as-it-or = Su código, como it o pt-BR
make-its-folder = Crear su carpeta
translate-the-files-in-it-with = Traduce sus archivos con cualquier editor de texto y luego elige aquí el idioma.

language-theme-sound-and-keys = Idioma, tema, sonido y teclas
language = Idioma
it-goes-in-your-saves-for = Se incluye en tus partidas, para que lo vea tu docente.
theme = Tema
dark = Oscuro
light-for-a-projector = Claro, para proyector
interface-size = Tamaño de la interfaz
motion = Movimiento
reduce-it = Reducirlo
no-shaking-swaying-drifting-throbbing-or = Sin sacudidas, balanceos, derivas, parpadeos ni lluvia cayendo.
volume = Volumen
no-sound-device-was-found = No se encontró ningún dispositivo de sonido.
quality-2 = Calidad
debris = Escombros
help = Ayuda
see-or-change-the-keys = Ver o cambiar las teclas
play-the-first-minute-again = Repetir el primer minuto
the-window-allows = La ventana permite un { $fitted } %
automatic-2 = automática ({ $suited })
this-world-keeps-up-to = Este mundo conserva hasta
chips = esquirlas
and-2 = y
moving-pieces = trozos en movimiento

sandbox = Modo libre
an-island-to-shape-flood-and = Una isla para modelar, inundar y romper
tube-sort = Clasificar tubos
race-a-robot-arm = Compite con un brazo robótico

build-it-flood-it-see-what = Constrúyelo. Inúndalo. Mira qué resiste.
back-to-your-world = Volver a tu mundo
nothing-is-saved-yet = Aún no hay nada guardado
continue = Continuar
quit = Salir
educational-not-certified = Educativo, sin certificar

instruments-studies-and-the-solvers-own = Instrumentos, estudios y los números de los propios solucionadores
detail = Detalle
timeline = Línea de tiempo
the-timeline-s-drag-it-to = Línea de tiempo: { $seconds } s. Arrástrala para retroceder.

size = Tamaño
samples-a-side = Muestras por lado
m-cells = celdas de { $f32 } m

by-cells-from-to-have-no = { $columns } por { $rows } celdas, de { $low } a { $high }. Sin datos: { $elevation }.
the-file-could-not-be-read = no se pudo leer el archivo
type-a-path-or-drop-a = Escribe una ruta o suelta un archivo en la ventana
read = Leer
reading-the-file = Leyendo el archivo
esri-ascii-geotiff-xyz-bit-png = ESRI ASCII, GeoTIFF, XYZ, PNG de 16 bits y .hgt de SRTM. Todos, salvo el PNG, pueden ir en un zip.
cell-size = Tamaño de celda
black = Negro
white = Blanco
heights-are = Las alturas
as-read = tal cual
meters = metros
feet = pies
patch = Recorte
by = por
cells = celdas
an-aerial-picture-type-its-path = Una foto aérea: escribe su ruta o suéltala aquí
click-the-map-to-move-the = Haz clic en el mapa para mover el recorte. El norte está arriba.

worlds = Mundos
new-places-your-saves-real-ground = Lugares nuevos, tus partidas, terreno real
new = Nuevo
saves = Partidas
real-ground = Terreno real
open-a-file = Abrir un archivo…

nothing-is-saved-yet-2 = Aún no hay nada guardado.
a-name-for-this-world = Un nombre para este mundo
save-as = Guardar como
save-and-export = Guardar y exportar
ground-as = Terreno como
auditing = Auditando…
load = Cargar
export-as-one-file = Exportar como un solo archivo
not-whole = No está íntegra: { $path }
worst-utilization = aprovechamiento máximo { $peak } %

autosave-is-not-working = el guardado automático no funciona
loadpath-did-not-close-properly = Loadpath no se cerró correctamente
your-world-was-kept-and-is = Tu mundo se conservó y está entre tus partidas como «{ $name }».
recover-it = Recuperarlo
later = Más tarde

as-left = (como quedó)

restart = Reiniciar
start-this-world-again = Empezar este mundo de nuevo
there-is-no-save-to-load = aún no hay ninguna partida que cargar
this-worlds-changes-could-not-be = no se pudieron guardar los cambios de este mundo, así que sigue abierto
opened = Se abrió «{ $name }».
loaded = Se cargó «{ $folder }».
the-world-you-left-is-saved = El mundo que dejaste está guardado como «{ $name }».
another-loadpath-has-just-changed-this = Otro Loadpath acaba de cambiar esta partida, así que al guardar se hará una copia.
another-loadpath-has-this-save-open = Otro Loadpath tiene abierta esta partida, así que al guardar se hará una copia.

save = Guardar
saved = Se guardó «{ $name }»
there-is-already-a-save-called = ya hay una partida llamada «{ $name }»; elige otro nombre
wrote-to-hand-in = Se guardó { $file }, para entregar.

in-a-class-your-name-can = ¿Estás en clase? Tu nombre puede ir en tus partidas, para tu docente. Puedes cambiarlo en Ajustes.
use-it = Usarlo
no-name = Sin nombre
your-name-optional = Tu nombre (opcional)

you-are-watching-another-world = Estás viendo otro mundo.
back-to-mine = Volver al mío

beam = Viga
drag-from-point-to-point-ends = Arrastra de un punto a otro. Los extremos que se tocan se sueldan. { $side_view } da una vista plana para dibujar.
plate = Placa
drag-from-corner-to-corner = Arrastra de esquina a esquina.
width = Ancho
depth = Profundidad
welded = Soldada
pinned = Articulada
sliding-end = Extremo deslizante
thickness = Espesor

block = Bloque
click-the-ground-or-a-face = Haz clic en el terreno o en una cara. Los bloques que se tocan se sueldan.
materials = materiales
cylinder = Cilindro
click-the-ground-or-a-face-2 = Haz clic en el terreno o en una cara. Sus extremos planos se sueldan.
length = Longitud
height = Altura
diameter = Diámetro

radius = Radio
strength = Intensidad

masonry = mampostería
wood = madera
turn-it-left = Girar a la izquierda
turn-it-right = Girar a la derecha
footing = Zapata
fix-it-where-it-touches-the = Fija la pieza donde toca el terreno. Sin zapata, se sostiene por fricción.
draw-level = En horizontal
in-empty-air-draw-in-a = En el aire, dibuja en un plano horizontal en vez de vertical.

click-to-set-it-down-and = Haz clic para colocarlo. { $turn_left } y { $turn_right } lo giran, y { $mirror } lo refleja.
place = Colocar
copy-the-selection = Copiar la selección
move-the-selection = Mover la selección
delete-the-selection = Eliminar la selección
mirror-it = Reflejarlo
select-something-first-with-the-select = primero selecciona algo con la herramienta Seleccionar
saved-the-blueprint = Se guardó el plano «{ $path }»
turn = Giro
mirror = Reflejar

m-long-heights-drawn-blue-the = { $length_m } m de largo, alturas dibujadas ×{ $stretch }. Azul: el nivel freático, con el suelo mojado teñido debajo. Trazos: el terreno inicial.
nothing-drives-a-slip-circle-here = Aquí nada impulsa un círculo de deslizamiento.
worst-circle-factor-of-safety = Círculo crítico: factor de seguridad { $factor_of_safety }
kn-hold-and-kn-drive = { $driving_kn } kN resisten y { $driving_kn2 } kN empujan
by-bishop-over-slices-and-a = Según Bishop, con { $count } dovelas y un radio de { $radius_m } m: { $sums }, por cada metro de ancho.

cutaway = Corte
drag-a-line-down-a-slope = Traza una línea ladera abajo para ver los estratos, el nivel freático y el círculo de deslizamiento crítico.
cutaway-2 = corte
close-the-cutaway = Cerrar el corte

erase = Borrar
click-a-part-a-body-a = Haz clic en una pieza, un cuerpo, un resorte, una fuente, una obra hidráulica, un dren o un lugar del pueblo para quitarlo.

force = Fuerza
click-a-part-to-press-down = Haz clic en una pieza para empujarla hacia abajo.
alternating-at-is-steady = Alterna a (0 = constante)
grows-over = Crece durante

grab = Agarrar
drag-anything-let-go-while-moving = Arrastra cualquier cosa. Suéltala en movimiento para lanzarla.

plant = Plantar
hold-to-plant-roots-hold-a = Mantén pulsado para plantar. Las raíces sujetan la ladera y el césped resiste la corriente.
riprap = Escollera
hold-to-lay-stones-against-erosion = Mantén pulsado para poner piedras contra la erosión. Con tamaño 0 se quitan.
land-drain = Dren
drag-a-buried-drain-across-a = Traza un dren enterrado a lo ancho de una ladera para bajar su nivel freático.
rooted-soil = suelo con raíces
stones = Piedras

hinge = Bisagra
click-beside-a-joint-to-free = Haz clic junto a una unión para liberarla, o en mitad de una pieza para articularla al mundo.
motor = Motor
a-hinge-that-turns-by-itself = Una bisagra que gira sola, sobre la cara en la que hagas clic.
speed = Velocidad
torque = Par

make-it-flow = Hacer fluir
edit = Editar

both-sides = Ambos lados
draw-one-side-and-get-both = Dibuja un lado y obtén los dos, con sus travesaños.
how-far-apart-they-are = La separación entre ellos.
symmetry = Simetría
look-along-the-other-axis = Mirar a lo largo del otro eje
back-to-the-d-view = Volver a la vista 3D

use-the-tool-mid-screen = Usar la herramienta en el centro de la pantalla

ground-2 = Terreno
earth = tierra
riprap-2 = escollera
drain = dren
ground-tools = Herramientas de terreno
raise = Elevar
hold-to-raise-the-land-pile = Mantén pulsado para elevar el terreno. Si queda muy empinado, se desliza.
lower = Cavar
hold-to-dig = Mantén pulsado para cavar.
smooth = Suavizar
hold-to-smooth-the-land = Mantén pulsado para suavizar el terreno.
flatten = Aplanar
hold-to-level-the-land-to = Mantén pulsado para nivelar el terreno a la altura donde empezaste.
paint = Pintar
hold-to-change-what-the-ground = Mantén pulsado para cambiar el material del terreno.
heap = Amontonar
hold-to-pour-loose-soil = Mantén pulsado para verter tierra suelta.
sand = arena

look = Mirar
drag-to-look-around-and-with = Arrastra para mirar alrededor, y con Mayús para moverte. Usa la rueda para el zoom.

throw = Lanzar
throw-grab = Lanzar, agarrar
building-tools = Herramientas de construcción
rig = Montaje
damper = amortiguador
isolator = aislador
rigging-tools = Herramientas de montaje
select = Seleccionar
select-erase-inspect = Seleccionar, borrar, examinar

water-2 = Agua
hold-to-pour-water = Mantén pulsado para verter agua.
lava-2 = Lava
hold-to-pour-lava-it-turns = Mantén pulsado para verter lava. En el agua se vuelve roca.

material = Material
thinner = Más fino
thicker = Más grueso
set-the-section = Fijar la sección

solid = Maciza
round = Redonda
tube = Tubo cuadrado
pipe = Tubo redondo
i-beam = Perfil I
wall-thickness = Espesor de pared

click-or-drag-a-box-to = Haz clic o traza un recuadro para seleccionar. Mayús añade.
my-design = Mi diseño
whole-structure = Toda la estructura
move = Mover
copy = Copiar
delete = Eliminar
save-blueprint = Guardar plano
blueprints = Planos…
none-saved-yet = Aún no hay ninguno

shaker = Mesa sísmica
click-to-set-down-a-table = Haz clic para colocar una mesa que vibra. Luego construye encima.
shake-table = Mesa vibratoria
steel = acero
amplitude = Amplitud
frequency = Frecuencia

source = Fuente
gate = compuerta
spillway = aliviadero
culvert = alcantarilla
pump = bomba
wheel = rueda
sources-waterworks = Fuentes, obras hidráulicas
spring = Manantial
click-to-place-a-spring-of = Haz clic para colocar un manantial.
drain-2 = Sumidero
click-to-place-a-drain = Haz clic para colocar un sumidero.
vent = Cráter
click-to-open-a-lava-vent = Haz clic para abrir un cráter de lava.
flow-2 = Caudal

bridge = Puente
bridge-tools = Herramientas de puentes
deck = Tablero
drag-a-road-from-bank-to = Traza una calzada de orilla a orilla. Luego puedes sacar vigas y cables de sus nudos.
truss = Celosía
drag-from-bank-to-bank-for = Arrastra de orilla a orilla para tender una calzada entre dos celosías.
arch = Arco
drag-from-bank-to-bank-for-2 = Arrastra de orilla a orilla para tender una calzada sobre dos arcos.
stays = Tirantes
drag-from-bank-to-bank-for-3 = Arrastra de orilla a orilla para tender una calzada colgada de mástiles con cables de acero.
joint = Nudo
drag-a-joint-and-its-members = Arrastra un nudo y sus barras lo seguirán.
road = Calzada
panels = Tramos
auto = auto
cables = Cables
over = Encima
under = Debajo
members = Barras

coil = Resorte
drag-between-two-things-or-from = Arrastra entre dos objetos, o de uno al aire.
tether = Cuerda
drag-between-two-things-or-from-2 = Arrastra entre dos objetos, o de uno al aire. Solo tira.
damper-2 = Amortiguador
drag-between-two-things-it-resists = Arrastra entre dos objetos. Frena el movimiento, y en reposo no soporta nada.
cable = Cable
drag-between-two-things-give-it = Arrastra entre dos objetos. Si le pones nudos, podrás colgar de ellos otros cables.
sag = Flecha
pulled-to = Tensado a
knots = Nudos
damping = Amortiguamiento
stiffness = Rigidez
snaps-at-is-never = Se rompe a (0 = nunca)

fix = Empotrar
click-a-part-to-hold-it = Haz clic en una pieza para inmovilizarla en ese punto.
pin = Articular
click-a-part-to-hold-it-2 = Haz clic en una pieza para sujetarla en ese punto dejando que gire.
roller = Rodillo
click-a-part-to-hold-it-3 = Haz clic en una pieza para sostenerla dejando que ruede. { $turn_left } y { $turn_right } giran el carril.
isolator-2 = Aislador
click-the-foot-of-each-column = Haz clic en el pie de cada columna para que el terreno pueda moverse debajo.

click-anything-to-throw-a-ball = Haz clic en cualquier cosa para lanzarle una bola.
granite = granito

houses = Casas
click-to-put-down-a-building = Haz clic para colocar un edificio, o un barco en el agua. { $turn_left } y { $turn_right } lo giran.
plots = Parcelas
drag-a-road-or-a-vehicles = Traza una calzada o la ruta de un vehículo; para lo demás, arrastra de esquina a esquina.
the = { $kind }
house = Casa
cabin = Cabaña
school = Escuela
mill = Molino
lighthouse = Faro
boat = Barco
field = Campo
trees = Árboles
vehicle = Vehículo
what-i-built = Lo que construí
waits = Espera

wall = Muro
drag-along-the-ground-its-top = Arrastra sobre el terreno. Su borde superior es horizontal, así que sirve de presa.
height-at-the-lower-end = Altura en el extremo más bajo

gate-2 = Compuerta
drag-across-a-channel-or-along = Arrastra a lo ancho de un canal, o a lo largo de un muro, para poner una compuerta.
spillway-2 = Aliviadero
drag-across-a-channel-or-along-2 = Arrastra a lo ancho de un canal, o a lo largo de una presa, para que el agua vierta por encima.
culvert-2 = Alcantarilla
drag-from-one-side-of-a = Arrastra de un lado al otro de un terraplén o un muro.
pump-2 = Bomba
drag-from-the-water-to-where = Arrastra desde el agua hasta donde deba llegar.
wheel-2 = Rueda
drag-its-axle-across-a-stream = Traza su eje a lo ancho de un arroyo. Mueve la bomba o la bisagra más cercana.
waves = Olas
drag-a-wave-maker-across-the = Traza un generador de olas sobre el agua.
click-a-gate-a-pump-or = Haz clic en una compuerta, una bomba u otra obra hidráulica para activarla o desactivarla.
opens-by = Apertura
crest = Cresta
lifts-up-to = Eleva hasta
period = Periodo
only-when-deeper-than = Solo con profundidad mayor que

weight = Peso
click-to-set-down-a-loose = Haz clic para colocar un peso suelto.
cart = Carro
click-to-set-down-a-cart = Haz clic para colocar un carro que avanza solo. { $turn_left } y { $turn_right } lo giran.
mass = Masa

this-desktop-has-no-file-dialog = Este escritorio no tiene diálogo de archivos. Instala xdg-desktop-portal o zenity, o suelta el archivo en la ventana.

close-escape = Cerrar (Esc)

degrees = grados

the-window-closed-before-the-screenshot = la ventana se cerró antes de hacer la captura de pantalla

factor-of-safety-below-fails = Factor de seguridad (falla por debajo de 1)
soil-below-the-water-table = Suelo bajo el nivel freático (%)
elevation-m-with-a-line-every = Cota (m), con una curva cada { $terrain } m
cut-and-fill-since-the-start = Corte y relleno desde el inicio (m)
greatest-depth-so-far-m = Profundidad máxima hasta ahora (m)
greatest-speed-so-far-m-s = Velocidad máxima hasta ahora (m/s)
when-the-water-arrived-s = Cuándo llegó el agua (s)
utilization-of-strength = Aprovechamiento (% de la resistencia)
axial-stress-kpa-tension-is-positive = Tensión axial (kPa; la tracción es positiva)
deflection-mm = Desplazamiento (mm)
fatigue-damage-of-life = Daño por fatiga (% de la vida útil)
chance-of-sliding-for-assumed-ranges = Probabilidad de deslizamiento (%), con los intervalos supuestos
no-hazard-map-yet = Aún no hay mapa de peligrosidad
axial-force-kn-tension-is-positive = Fuerza axial (kN; la tracción es positiva)
shear-force-kn = Fuerza cortante (kN)
bending-moment-kn-m-drawn-on = Momento flector (kN·m), dibujado del lado traccionado
share-of-the-load-on-its = Parte de la carga (%) en su camino al terreno. Selecciona una pieza para seguir su carga.
natural-colors = Colores naturales
slope-factor-of-safety = Factor de seguridad del talud
ground-moisture = Humedad del terreno
contours = Curvas de nivel
cut-and-fill = Corte y relleno
greatest-depth = Profundidad máxima
greatest-speed = Velocidad máxima
arrival-time = Tiempo de llegada
utilization = Aprovechamiento
tension-and-compression = Tracción y compresión
deflection = Desplazamiento
fatigue = Fatiga
chance-of-sliding = Probabilidad de deslizamiento
axial-force = Fuerza axial
shear = Cortante
moment = Momento
load-path = Camino de las cargas

low = baja
medium = media
high = alta

concrete = hormigón

wind = Viento
click-to-blow-from-where-you = Haz clic para que sople desde donde estás hacia ese punto.
gusts = Ráfagas
calm = Calma
