# Model-translated from the English.

how-steep-does-sand-stand = ¿Qué pendiente aguanta la arena?
pour-a-pile-until-its-sides = Vierte un montón hasta que sus lados se deslicen y mide el ángulo con el que se quedan.
however-much-you-pour-a-sand = Por mucha que viertas, un montón de arena no pasa de cierto ángulo. ¿Cuál?
pour-until-sand-slides-past-the = Vierte hasta que la arena se deslice más allá de la marca
poured = vertido
sand-poured = Arena vertida
friction-angle-2 = Ángulo de fricción φ
f-tan-tan-at = F = tan φ / tan β = 1 cuando β = φ
weight-drives-a-layer-down-the = El peso empuja una capa pendiente abajo y a la vez la aprieta contra el montón, así que el tamaño de este no influye.
aim-dry-sand-has-friction-and = Objetivo. La arena seca tiene fricción, pero no cohesión, así que hay un ángulo máximo, que no depende del tamaño del montón.
before-you-run-it-ask-whether = Antes de ejecutarlo, pregunta si un montón más grande será más empinado, menos o igual, y pide un ángulo a cada estudiante. Dibuja las respuestas en la pizarra como pendientes.
the-first-run-pours-too-little = El primer ensayo vierte demasiado poco. El montículo queda suave y nada se desliza. Sube la cantidad a unos 55 m³ y mira la gráfica: el ángulo crece y luego se estabiliza, aunque siga cayendo arena. Repite con más arena y después con otro ángulo de fricción. Una sonda de suelo en el costado muestra cómo el factor de seguridad baja hasta 1 y se queda ahí.
why-a-layer-of-weight-w = Por qué. En una pendiente β, una capa de peso W es arrastrada por W sin β y retenida, como mucho, por W cos β tan φ. Su cociente es el factor de seguridad, tan φ / tan β. W se cancela.
discuss-why-can-a-sandcastle-have = Para debatir. ¿Por qué un castillo de arena puede tener paredes verticales? (La arena húmeda tiene cohesión.) ¿Cambiaría el ángulo en la Luna? (La gravedad también se cancela.) Vierte arena o arroz de verdad sobre un papel y mide el ángulo.
limits-moving-sand-is-given-half = Límites. A la arena en movimiento se le da medio grado menos de fricción que a la arena en reposo, y lleva cierto impulso, así que el montón acaba con un ángulo algo menor que φ. La arena es una capa continua, sin granos.
gravel-has-a-friction-angle-of = La grava tiene un ángulo de fricción de 38°. ¿Qué ancho tiene la base de un cono de grava de 3 m de alto?
tan-about-m = 2 × 3 / tan 38°, unos 7,7 m.
a-bank-of-dry-sand-with = Un talud de arena seca con φ = 33° tiene una pendiente de 25°. Halla su factor de seguridad.
would-the-same-sand-stand-more = ¿Aguantaría la misma arena más pendiente en la Luna?
no-gravity-scales-the-pull-and = No. La gravedad afecta por igual al arrastre y a la fricción.
left = izquierda
right = derecha
mark = marca

why-rain-starts-slides = Por qué la lluvia causa deslizamientos
a-sandy-bank-that-stands-when = Un talud arenoso que aguanta en seco. Haz que llueva y averigua con cuánta humedad cede.
this-bank-is-safe-when-dry = Este talud es seguro en seco (0 %). ¿Qué saturación tendrá en el momento de deslizarse?
make-the-bank-slide = Haz que el talud se deslice
rain-2 = lluvia
slope-3 = Pendiente β
water-between-the-grains-carries-part = El agua entre los granos soporta parte de su peso. Eso quita fricción, pero no reduce el arrastre ladera abajo.
aim-rain-brings-a-slope-down = Objetivo. La lluvia derrumba una ladera porque aumenta la presión del agua en sus poros, no porque la vuelva resbaladiza o pesada.
ask-first-how-rain-could-start = Pregunta primero cómo podría la lluvia causar un deslizamiento y anota las respuestas. Luego pregunta con qué humedad cederá este talud.
the-first-shower-is-too-light = El primer chubasco es demasiado débil: el factor de seguridad baja, pero sigue por encima de 1. Sube la lluvia a 60 mm/h. La medición termina con el primer movimiento, y el deslizamiento continúa. Prueba con más lluvia: el talud cede antes, pero con la misma humedad. Luego cambia la pendiente y busca la mayor que ninguna lluvia puede derrumbar (unos 17°).
why-friction-depends-on-how-hard = Por qué. La fricción depende de cuánto se aprietan los granos entre sí, que es su peso menos la presión del agua. Con una fracción m de la capa saturada, F = (1 − m·γw/γ)·tan φ / tan β. Aquí el suelo pesa 1,9 veces lo que el agua, y φ es 33°. Iguala F a 1 y despeja m.
discuss-why-do-retaining-walls-have = Para debatir. ¿Por qué los muros de contención tienen agujeros de drenaje? ¿Por qué hay deslizamientos tras talar un bosque? Pinta suelo con raíces en la mitad del talud antes de un ensayo y compara.
limits-the-land-is-in-time = Límites. El terreno va a cámara rápida: cada segundo equivale a un cuarto de hora. El peso del suelo se mantiene constante, y la fórmula solo vale para deslizamientos superficiales.
sand-with-is-times-as-heavy = Una arena con φ = 33° pesa 1,9 veces lo que el agua. Halla el factor de seguridad de un talud de 20° seco y saturado.
and-4 = 1,78 y (1 − 1/1,9) × 1,78 = 0,85.
what-is-the-steepest-bank-of = ¿Cuál es el talud más empinado de esa arena que aguanta saturado?
tan-tan-so-about = tan β = 0,474 × tan 33°, es decir, unos 17°.
name-two-ways-to-make-a = Di dos formas de hacer más seguro un talud mojado sin reducir su pendiente.
drain-it-or-plant-it = Drenarlo o plantar en él.

filling-a-reservoir = Llenar un embalse
rain-on-a-whole-valley-runs = La lluvia de todo un valle baja hasta un solo lago. ¿Cuánta llega?
the-valley-covers-m-given-the = El valle ocupa 4225 m². Con la lluvia y la duración de abajo, ¿cuánta agua acumulará?
fill-the-lake-to-m-at = Llena el lago hasta 2 m en el medidor
rain-i = Lluvia i
time-t = Tiempo t
a-few-centimeters-of-rain-make = Unos centímetros de lluvia forman un lago profundo, porque el valle es mucho más ancho que el lago.
aim-water-is-conserved-what-falls = Objetivo. El agua se conserva: lo que cae en una cuenca acaba en su lago. También sirve para practicar la conversión de unidades.
the-rain-here-is-hugely-sped = Aquí la lluvia está muy acelerada. Un milímetro por segundo son 3600 mm/h, así que diez segundos equivalen a una hora de lluvia continua. Pide a la clase que calcule la primera predicción en papel. Un descuido frecuente es dejar la lluvia en milímetros, lo que da mil veces de más.
run-it-and-look-at-the = Ejecútalo y mira la gráfica: una recta mientras llueve, y horizontal después. Su pendiente es i·A. Luego plantea la tarea, que es llenar el lago hasta la marca. Deja que los grupos elijan distintos pares de i y t con el mismo producto y que comparen sus volúmenes.
why-in-a-time-t-the = Por qué. En un tiempo t, la lluvia deja una altura de agua i·t sobre cada metro cuadrado del mapa, sea cual sea su pendiente. Por tanto, V = i·A·t.
discuss-twice-the-rain-does-not = Para debatir. El doble de lluvia no da el doble de profundidad en el medidor. ¿Por qué? (El lago se ensancha al subir; un perfil transversal muestra su forma.) ¿Por qué sigue subiendo el medidor cuando deja de llover? ¿Cuánta agua cae en un año sobre el tejado de tu escuela?
limits-nothing-soaks-in-or-evaporates = Límites. Nada se infiltra ni se evapora, y los bordes del mapa son muros. Una cuenca real solo entrega una parte de su lluvia. El levantamiento suma el agua de todas las celdas, charcos incluidos.
rain-of-mm-h-falls-for = Llueve a 20 mm/h durante 3 horas sobre un tejado de 100 m². ¿Cuánta agua es?
the-same-storm-falls-on-a = La misma tormenta cae sobre un valle rocoso de 2 km². ¿Cuánto sube un lago de 40 000 m²?
why-would-a-wooded-valley-give = ¿Por qué daría menos un valle boscoso?
some-soaks-in-some-stays-on = Una parte se infiltra, otra se queda en las hojas y el resto llega más tarde.
valley = valle

how-fast-is-a-wave = ¿A qué velocidad va una ola?
time-a-long-wave-between-two = Cronometra una ola larga entre dos medidores, con poca y con mucha profundidad.
a-long-wave-comes-in-from = Una ola larga entra por la izquierda. Con la profundidad fijada abajo, ¿a qué velocidad viajará?
get-it-from-gauge-to-gauge = Llévala de un medidor al otro en menos de 6 s
depth-h = Profundidad h
wave-height = Altura de la ola
of-h = % de h
a-long-wave-moves-the-water = Una ola larga mueve el agua hasta el fondo, así que la profundidad fija su velocidad. Una ola alta va más rápido de lo que dice la fórmula.
aim-a-wave-much-longer-than = Objetivo. Una ola mucho más larga que la profundidad del agua viaja a √(g·h). Viaja la ola, no el agua.
ask-for-the-speed-in-m = Pregunta qué velocidad tendrá en 1 m de agua, y si le ganará a alguien a pie (1,4 m/s) o en bicicleta (6 m/s). Pregunta también qué la haría más rápida. Fíjate en si alguien menciona la profundidad.
the-stopwatch-starts-as-the-wave = El cronómetro arranca cuando la ola levanta el medidor cercano y se para cuando levanta el lejano, y la regla da la distancia. Ensaya profundidades de 1, 2, 3 y 4 m, y representa en la pizarra la velocidad frente a la profundidad. Cuatro veces la profundidad da el doble de velocidad. Mira las boyas: suben y se desplazan un poco, y la ola las deja atrás.
then-raise-the-wave-to-of = Luego sube la ola al 30 % de la profundidad. Su cresta avanza en agua más profunda que su base, así que la alcanza, el frente se empina y la medición se aparta de la fórmula. Así rompen las olas, y eso muestra que una fórmula tiene un rango de validez.
discuss-the-pacific-is-about-m = Para debatir. El Pacífico tiene unos 4000 m de profundidad. ¿A qué velocidad va allí un tsunami? (A unos 200 m/s.) ¿Por qué giran las olas hasta ponerse de frente a la playa?
limits-short-waves-whose-speed-depends = Límites. Las olas cortas, cuya velocidad depende de su longitud, tienen su propia lección. Los medidores toman 20 lecturas por segundo, así que el tiempo tiene un error de alrededor del 1 %.
how-fast-does-a-long-wave = ¿A qué velocidad viaja una ola larga en 2,5 m de agua?
about-m-s = √(9,81 × 2,5), unos 5 m/s.
how-long-does-a-tsunami-take = ¿Cuánto tarda un tsunami en cruzar 7000 km de un océano de 4000 m de profundidad?
at-m-s-nearly-hours = A 198 m/s, casi 10 horas.
a-wave-takes-s-to-run = Una ola tarda 10 s en recorrer un canal de 30 m de largo. ¿Qué profundidad tiene el canal?
about-m = 3² / 9,81, unos 0,9 m.
near = cercano
far = lejano
course = recorrido

the-longest-overhang = El voladizo más largo
build-a-concrete-ledge-out-from = Alarga una losa de hormigón desde un muro hasta que la parta su propio peso.
this-ledge-of-plain-concrete-carries = Esta losa de hormigón sin armar solo soporta su propio peso. ¿Qué longitud tendrá cuando se parta?
build-out-until-it-snaps = Alárgala hasta que se parta
build-out-to = Alargar hasta
thickness-h = Espesor h
twice-the-length-is-twice-the = El doble de longitud es el doble de peso con el doble de palanca. El empotramiento se agrieta por arriba cuando σ llega a 3 MPa.
aim-bending-stress-grows-with-the = Objetivo. La tensión de flexión crece con el cuadrado de la longitud, así que cada material tiene un voladizo máximo, y una maqueta que funciona puede fallar al ampliarla.
ask-for-the-length-at-which = Pregunta con qué longitud se partirá una losa de 20 cm de espesor, y por dónde. Pregunta si una más ancha llegaría más lejos.
the-first-run-stops-at-m = El primer ensayo se detiene a los 2 m. Lee la tensión en el empotramiento (unos 1,4 MPa), di a la clase que el hormigón se agrieta a 3 MPa y deja que predigan otra vez. Quienes hagan una regla de tres dirán más de 4 m. Luego alarga hasta 5 m. La gráfica es una parábola, y la losa cede a unos 2,9 m. Cambia el ancho: no cambia nada. Duplica el espesor: solo llega 1,4 veces más lejos.
why-the-ledge-weighs-g-b = Por qué. La losa pesa ρ·g·b·h·L y su centro está a L/2 del muro, así que el momento en el empotramiento es ρ·g·b·h·L²/2. Un rectángulo resiste con b·h²/6. Su cociente es σ = 3·ρ·g·L²/h, y el ancho b se cancela.
discuss-where-would-you-put-steel = Para debatir. ¿Dónde pondrías las barras de acero en un balcón? (Arriba, donde se estira.) ¿Por qué son tan gruesas las patas de un elefante? Pruébalo con espaguetis crudos sobre el borde de una mesa.
limits-the-ledge-grows-cm-at = Límites. La losa crece de 5 en 5 cm, y una sobrecarga ligera tarda un momento en romperla, así que la medición sale un poco larga.
concrete-weighs-kg-m-find-the = El hormigón pesa 2400 kg/m³. Halla la tensión en el empotramiento de una losa de 1 m de largo y 0,1 m de espesor.
about-mpa = 3 × 2400 × 9,81 × 1 / 0,1, unos 0,7 MPa.
a-ledge-snaps-at-m-how = Una losa se parte a los 3 m. ¿Qué espesor necesita para llegar a 6 m?
four-times-as-thick = Cuatro veces el espesor.
a-model-is-built-again-ten = Una maqueta se vuelve a construir diez veces más grande en todas las direcciones. ¿Qué pasa con la tensión?
it-is-ten-times-as-great = Se multiplica por diez.
ledge = losa
root = empotramiento

small-loads-that-break-things = Cargas pequeñas que rompen cosas
push-a-post-to-and-fro = Empuja un poste de un lado a otro con menos de lo que aguanta y cuenta los empujones.
one-push-of-snaps-this-post = Un solo empujón del 100 % parte este poste. Si se empuja de un lado a otro al 70 %, ¿cuántos ciclos durará?
break-it-with-less-than-its = Rómpelo con menos de su carga de rotura
load-2 = carga
each-cycle-uses-up-n-of = Cada ciclo consume 1/N de la vida del poste. Un poco menos de carga da una vida mucho más larga.
aim-a-load-that-is-safe = Objetivo. Una carga que es segura una vez puede romper una pieza si se repite, y la vida útil depende muchísimo de la carga.
hand-out-paper-clips-nobody-can = Reparte clips. Nadie puede romper uno tirando de él, y cualquiera puede romperlo doblándolo de un lado a otro. Luego pregunta por el número de ciclos al 70 %.
the-post-is-pushed-five-times = El poste recibe cinco empujones por segundo, y el cronómetro se para cuando se rompe. El primer ensayo, al 40 %, parece no hacer nada: según la fórmula, tardaría doce horas. Pasa al 70 %, y luego a 75, 80 y 68. Representa la carga frente a los ciclos, primero con ejes lineales y luego con los dos logarítmicos, donde los puntos caen en una recta. Esa es la curva S-N.
why-each-cycle-does-a-little = Por qué. Cada ciclo causa un pequeño daño que no se cura. La regla de Miner suma 1/N por cada ciclo y prevé la rotura cuando la suma llega a 1. La gráfica muestra esa suma. Por debajo del límite de fatiga, aquí el 30 %, los ciclos no causan daño.
discuss-going-from-to-makes-the = Para debatir. Pasar del 70 % al 63 % multiplica la vida por cuatro. ¿Qué nos dice eso de los camiones sobrecargados en un puente? ¿Por qué se revisan los aviones tras cierto número de vuelos, y no de años?
limits-the-curve-is-illustrative-and = Límites. La curva es ilustrativa, y es la regla de la propia simulación: la lección muestra esa regla aplicada a tensiones que se calculan y se cuentan. En la realidad, la vida de probetas iguales puede variar en un factor de diez.
how-many-cycles-does-the-post = ¿Cuántos ciclos dura el poste al 50 % de su carga de rotura?
about = 0,5^−13,4, unos 11 000.
the-load-is-cut-by-a = La carga se reduce en una décima parte. ¿Cuántas veces más dura?
about-four-times = 0,9^−13,4, unas cuatro veces.
it-lasts-cycles-at-and-has = Dura 120 ciclos al 70 %, y lleva 60. ¿Cuántos le quedan al 50 %?
half-of-its-life-is-used = Ha consumido la mitad de su vida, así que unos 5400.
foot = pie

is-a-factor-above-safe = ¿Es seguro un factor mayor que 1?
a-hundred-like-brackets-each-stronger = Cien ménsulas iguales, todas más resistentes que la carga media. Pero no todas las cargas son la media.
each-bracket-is-stronger-than-the = La resistencia de cada ménsula es la carga media multiplicada por el factor de abajo. ¿Cuántas de las 100 caerán?
find-a-factor-at-which-at = Halla un factor con el que caigan 10 como mucho
safety-factor-f = Factor de seguridad F
scatter-of-loads = Dispersión de las cargas
p-f-scatter = P = 1 − Φ((F − 1) / dispersión)
a-factor-compares-averages-what-fails = Un factor compara medias. Lo que falla es la cola de la distribución, y su grosor depende de la dispersión.
aim-a-factor-of-safety-above = Objetivo. Un factor de seguridad mayor que 1 no es una garantía. La probabilidad de fallo depende del factor y de cuánto varían las cosas.
say-that-every-bracket-is-stronger = Di que cada ménsula resiste un 10 % más que la carga para la que se diseñó, y pregunta cuántas caerán. Luego haz notar que los bloques tienen distintos tamaños, como las cargas reales.
run-it-about-a-third-fall = Ejecútalo: cae cerca de un tercio. Deja que la clase suba el factor hasta que no caigan más de diez, y luego hasta que no caiga ninguna. Ahora cambia la dispersión con el factor fijo. Con un 5 % de dispersión, un factor de 1,15 no pierde ninguna; con un 30 %, un factor de 1,5 aún pierde cinco.
why-the-loads-follow-a-bell = Por qué. Las cargas siguen una campana de Gauss cuya desviación estándar es la dispersión. Una ménsula cae cuando su carga supera F veces la media, es decir, cuando queda (F − 1)/dispersión desviaciones por encima de ella. Φ da la fracción de la curva que queda por debajo de ese punto.
discuss-none-out-of-fell-would = Para debatir. No cayó ninguna de 100: ¿subirías a un ascensor construido así? ¿Por qué las normas exigen un factor mayor a la madera y al suelo que al acero? La tercera estrella de cada desafío plantea esta misma pregunta.
limits-the-loads-are-spread-evenly = Límites. Las cargas se reparten de forma regular por la curva, y no al azar, así que el recuento es más estable que el de una muestra real. Varía de ménsula en ménsula, así que con menos de diez caídas no puede coincidir con un margen del 5 %.
loads-scatter-by-of-their-mean = Las cargas tienen una dispersión del 15 % de su media. ¿Cuántas de 100 ménsulas caen, más o menos, con F = 1,15?
that-is-one-deviation-so-about = Es una desviación, así que unas 16.
with-that-scatter-what-factor-leaves = Con esa dispersión, ¿con qué factor caen unas 2 de cada 100?
two-deviations-f = Dos desviaciones: F = 1,3.
why-do-half-fall-at-f = ¿Por qué cae la mitad con F = 1, si el cálculo dice que resisten justo?
it-uses-the-mean-load-and = El cálculo usa la carga media, y la mitad de las cargas son mayores.
yard = patio

why-a-stiff-tether-explodes = Por qué explota una cuerda rígida
weights-hang-still-on-ever-stiffer = Unos pesos cuelgan quietos de cuerdas cada vez más rígidas. Quítale los subpasos al solucionador y algunos saldrán volando.
the-tethers-run-from-kn-m = Las cuerdas van de 22 kN/m a la izquierda a 98 a la derecha. Sin subpasos, ¿qué rigidez tiene la primera que explota?
make-a-tether-explode = Haz explotar una cuerda
substeps = subpasos
solver-substeps = Subpasos del solucionador
mass-m = Masa m
the-solver-holds-a-force-for = El solucionador mantiene cada fuerza durante un tic entero de 1/120 s. Si eso lanza el peso más allá de donde empezó, en cada tic se pasa más.
aim-a-simulation-moves-in-steps = Objetivo. Una simulación avanza a pasos, y puede equivocarse por motivos que no tienen nada que ver con la física.
run-it-as-it-is-and = Ejecútalo tal como está y no pasa nada, que es lo correcto: un peso colgado de una cuerda se queda quieto. Explica que la computadora calcula cada fuerza, la mantiene 1/120 s y vuelve a mirar. Pregunta qué cuerdas sufrirán si no puede dar pasos más pequeños. Haz una votación: ¿las blandas o las rígidas?
turn-the-substeps-off-the-stiff = Desactiva los subpasos. El extremo rígido de la fila sale volando y el blando sigue colgado, con una frontera nítida entre ambos. Cambia la masa y la frontera se moverá en proporción.
why-a-weight-that-is-x = Por qué. Un peso que está una distancia x demasiado abajo recibe un tirón k·x durante todo el paso. Si k es grande, acaba más por encima de su sitio de lo que estaba por debajo, y el paso siguiente es peor. El error crece en cuanto √(k/m)·Δt pasa de 2, es decir, por encima de k = 4m/Δt². Los subpasos reducen Δt hasta que el producto es pequeño.
discuss-where-did-the-energy-come = Para debatir. ¿De dónde salió la energía? (De ninguna parte, y por eso sabes que es un error.) ¿Cómo distinguirías un error así de un efecto real? (Reduce el paso a la mitad: un efecto real se mantiene.) El registro de este ensayo lleva un aviso de que la protección estaba desactivada.
limits-the-tethers-are-kn-m = Límites. Las cuerdas se diferencian en 2 kN/m, que es la resolución de la medición. Empujan además de tirar, como varillas. Una que pueda aflojarse solo traquetea con estas rigideces.
with-steps-of-s-what-is = Con pasos de 1/120 s, ¿cuál es la cuerda más rígida que es estable con 2 kg?
the-step-is-halved-how-much = El paso se reduce a la mitad. ¿Cuántas veces más rígida puede ser la cuerda?
four-times = Cuatro veces.
a-result-changes-when-the-step = Un resultado cambia al reducir el paso a la mitad. ¿Qué te dice eso?
that-the-step-was-too-long = Que el paso era demasiado largo, y que el resultado era en parte un error.
snapped = rotas

when-is-a-pile-settled = ¿Cuándo está en reposo un montón?
drop-tubes-in-a-basket-looking = Suelta tubos en una cesta. No basta con que parezcan quietos y pesen lo que deben.
each-tube-has-a-mass-of = Cada tubo tiene una masa de 30 g. Con el montón ya en reposo, ¿qué fuerza soportará la cesta?
get-the-pile-to-settle = Consigue que el montón quede en reposo
tubes-2 = tubos
the-forces-balance-long-before-the = Las fuerzas se equilibran mucho antes de que el montón se pare. En reposo significa que la velocidad, el giro y la deriva son mínimos durante un segundo entero.
aim-saying-that-something-is-at = Objetivo. Para decir que algo está en reposo hace falta un criterio con números, y el equilibrio de fuerzas no es ese criterio.
ask-how-the-class-would-prove = Pregunta a la clase cómo demostraría que un montón ha dejado de moverse, y anota las ideas. Luego pregunta qué marcará una báscula bajo la cesta.
the-first-run-has-no-rolling = El primer ensayo no tiene fricción de rodadura. La báscula coincide con n·m·g y, aun así, la tarea falla: algunos tubos siguen rodando a los cinco segundos. La primera ley de Newton lo permite, porque el equilibrio de fuerzas implica movimiento uniforme, no ausencia de movimiento. Dales a los tubos 0,5 mm de fricción de rodadura y ejecútalo otra vez. Abre los instrumentos para comparar las gráficas de peso y de velocidad, y busca después la menor fricción que deja el montón en reposo.
the-test-for-the-whole-of = El criterio. Durante todo el último segundo, ningún tubo puede moverse a más de 20 mm/s, girar a más de 0,5 rad/s, desplazarse 3 mm ni hundirse 3 mm en otro. Un solo instante no serviría: un tubo que se balancea está quieto al final de cada vaivén.
discuss-why-is-rolling-friction-a = Para debatir. ¿Por qué la fricción de rodadura es una longitud? (Es el brazo de palanca con el que la fuerza de contacto se opone al giro.) Un robot debe recoger estos tubos: ¿qué sale mal si empieza antes de tiempo? ¿Podrías fingir un montón en reposo? La pantalla «Clasificar tubos» ofrece seis formas de hacerlo mal.
limits-the-tubes-are-rigid-and = Límites. Los tubos son rígidos y todos iguales.
a-pile-of-tubes-of-g = Un montón de 200 tubos de 50 g cada uno está en reposo. ¿Con qué fuerza aprieta el suelo?
the-floor-reads-more-than-that = Por un momento, la lectura en el suelo es mayor. ¿Qué está haciendo el montón?
its-center-of-mass-is-gaining = Su centro de masas acelera hacia arriba, como cuando se frena un tubo que cae.
why-is-a-right-reading-at = ¿Por qué una lectura correcta en un instante no demuestra que esté en reposo?
a-tube-that-rolls-at-a = Un tubo que rueda a velocidad constante pesa lo mismo, y una lectura que oscila pasa por el valor correcto.
basket-2 = cesta
settled-2 = en reposo

push-at-the-right-moment = Empuja en el momento justo
a-gentle-push-to-and-fro = Un suave empujón de vaivén sobre un poste de cabeza pesada. Encuentra el ritmo al que responde.
a-steady-push-of-n-bends = Un empuje constante de 50 N dobla este poste 5 mm. ¿Cuánto oscilará si el mismo empuje va y viene?
make-it-sway-more-than-mm = Haz que oscile más de 30 mm hacia cada lado
pushes-a-second-f = Empujones por segundo, f
damping-3 = Amortiguamiento ζ
x-f-k-r-r-with = x = (F/k) / √((1 − r²)² + (2ζr)²), con r = f/f₀
near-the-posts-own-rhythm-each = Cerca del ritmo propio del poste, cada empujón llega al compás de la oscilación y la aumenta. Solo el amortiguamiento pone un límite.
aim-how-far-a-structure-moves = Objetivo. Cuánto se mueve una estructura depende tanto del ritmo de la carga como de su tamaño. A cierta frecuencia, la suya propia, una carga pequeña hace el efecto de una grande.
ask-how-you-push-a-swing = Pregunta cómo se empuja un columpio y qué pasa si se empuja el doble de veces. Luego pregunta cuánto oscilará con un empujón por segundo. La mayoría dirá 5 mm, y casi acierta.
give-each-pair-a-different-frequency = Asigna a cada pareja una frecuencia distinta entre 0,5 y 4 Hz, y representa en la pizarra la oscilación frente a la frecuencia. Cerca de 2,45 Hz aparece un pico estrecho, diez veces mayor que el desplazamiento estático. Más allá, el poste se mueve menos que con un empuje constante, porque no tiene tiempo de seguirlo. Luego duplica el amortiguamiento. El pico se reduce a la mitad, y el resto de la curva apenas cambia.
why-the-post-is-a-spring = Por qué. El poste es un resorte y su cabeza es una masa, así que oscila libremente a f₀ = √(k/m)/2π. A esa frecuencia, el resorte y la inercia se compensan, y al empuje solo se le opone el amortiguamiento.
discuss-why-do-soldiers-break-step = Para debatir. ¿Por qué rompen el paso los soldados en un puente? ¿Por qué una lavadora tiembla al acelerar y luego gira con suavidad? El desafío «Calma el campanario» pone esto en práctica.
limits-the-push-grows-over-six = Límites. El empuje crece durante seis segundos para que el arranque no provoque vibraciones. La fórmula es para una sola masa en un solo resorte, y un poste real tiene también modos superiores.
at-resonance-the-formula-becomes-f = En resonancia, la fórmula queda en (F/k)/2ζ. ¿Cuál es la oscilación con un 10 % de amortiguamiento?
the-head-is-made-four-times = La cabeza se hace cuatro veces más pesada. ¿Qué pasa con f₀?
it-is-halved-to-about-hz = Se reduce a la mitad, unos 1,2 Hz, porque f₀ es proporcional a 1/√m.
what-is-the-sway-at-hz = ¿Cuál es la oscilación a 4,9 Hz, con poco amortiguamiento?
r-so-it-is-mm-about = r = 2, así que es 5 mm / 3, unos 1,7 mm.

why-thin-posts-give-way = Por qué ceden los postes finos
press-down-on-a-slender-post = Aprieta un poste esbelto hacia abajo, cada vez más fuerte. Nunca llega a aplastarse.
it-would-take-kn-to-crush = Harían falta 126 kN para aplastar este poste de madera. ¿Con qué carga cederá en realidad?
make-it-buckle = Haz que pandee
top = tope
load-up-to = Cargar hasta
height-l = Altura L
side-b = Lado b
a-lean-gives-the-load-a = Al ladearse, el poste le da palanca a la carga, que lo ladea aún más. Pasada la carga de Euler, su rigidez ya no puede ganar.
aim-a-slender-member-in-compression = Objetivo. Una barra esbelta comprimida falla doblándose hacia un lado, con una carga que depende de su rigidez y de su longitud, no de su resistencia.
hand-round-a-plastic-ruler-ask = Pasa una regla de plástico por la clase. Pide a alguien que intente romperla tirando, y luego que empuje sus extremos uno hacia el otro. Después pregunta con qué carga cederá este poste.
the-first-run-stops-at-kn = El primer ensayo se detiene en 3 kN, y parece que no pasa nada. Carga hasta 6 kN. La gráfica del desvío es plana durante casi todo el ensayo, y se dispara cerca de 4,7 kN, menos del 4 % de la carga de aplastamiento. Casi no hay aviso. Cambia la altura de 2 m a 3 m, y luego el lado de 50 mm a 60 mm, y pregunta qué influyó más.
why-a-post-that-leans-by = Por qué. Un poste que se desvía x sufre un momento P·x, y resiste con un momento que también es proporcional a x. Por debajo de cierta carga siempre gana la resistencia, y por encima gana la carga. Para un cuadrado, I = b⁴/12. Un poste libre por arriba se dobla como la mitad de otro el doble de largo; de ahí el 2L.
discuss-would-a-stronger-wood-help = Para debatir. ¿Ayudaría una madera más resistente? (No, solo una más rígida.) ¿Por qué son huecos los tubos de andamio y los huesos? El desafío «Apuntala el mirador» pone esto en práctica.
limits-the-load-counts-as-reached = Límites. La carga se da por alcanzada cuando la punta se ha movido 10 cm. La fórmula no incluye el peso propio del poste.
the-post-is-made-twice-as = El poste se hace el doble de alto. ¿Qué carga aguanta?
a-quarter-as-much = La cuarta parte.
its-side-is-doubled-what-load = Se duplica su lado. ¿Qué carga aguanta, y cuánta madera más lleva?
sixteen-times-the-load-for-four = Dieciséis veces la carga, con cuatro veces la madera.
a-post-is-pinned-at-both = Un poste se articula en los dos extremos, de modo que 2L pasa a ser L. ¿Cuánto más aguanta?
four-times-as-much = El cuádruple.
lean = desvío
clock = reloj

the-strength-of-a-triangle = La fuerza de un triángulo
two-rafters-and-a-tie-carry = Dos barras inclinadas y un tirante soportan una carga sin flexión. Averigua cuánto tiene que tirar el tirante.
this-truss-spans-m-and-carries = Esta celosía salva 6 m y soporta 20 kN en su vértice. ¿Con qué fuerza tira el tirante de abajo?
bring-the-pull-in-the-tie = Baja la tracción del tirante a menos de 15 kN
height-h = Altura h
load-p = Carga P
the-rafters-push-outward-as-well = Las barras inclinadas empujan hacia fuera además de hacia abajo, y más cuanto más tendidas están. El tirante impide que sus pies se separen.
aim-a-truss-turns-bending-into = Objetivo. Una celosía convierte la flexión en compresión y tracción. Cuanto más alta es, menores son ambas, y una muy baja puede generar fuerzas mucho mayores que su carga.
lean-two-books-together-on-a = Apoya dos libros uno contra otro sobre una mesa lisa y aprieta en lo alto. Pregunta qué impediría que resbalaran por abajo. Luego pregunta si el tirante tira con más o con menos que los 20 kN del vértice. La mayoría dirá que con menos.
at-a-height-of-m-it = Con 1 m de altura, tira con 30 kN. Deja que las parejas prueben alturas de 0,8 m a 3 m y multipliquen cada tracción por su altura. El producto es siempre el mismo. Haz clic en una barra inclinada con Examinar para ver que está comprimida y apenas flexionada.
why-each-support-carries-p-cut = Por qué. Cada apoyo soporta P/2. Corta la celosía por el vértice y toma momentos respecto a ese punto en una mitad: el apoyo la hace girar con (P/2)·(L/2), y el tirante la devuelve con T·h. Por tanto, T = P·L/4h. El numerador de esa fracción es el momento flector que tendría que soportar una viga simple, sin más palanca que su propio espesor.
discuss-if-height-is-so-useful = Para debatir. Si la altura es tan útil, ¿por qué no son aún más altas las celosías? (Las barras se alargan, y las comprimidas pandean.) El desafío «Dale rigidez al puente» pone esto en práctica.
limits-the-joints-here-are-rigid = Límites. Aquí los nudos son rígidos, así que las barras se flexionan un poco. La fórmula supone nudos articulados y no incluye el peso propio de la celosía, que añade cerca de un 1 %.
a-roof-truss-spans-m-is = Una celosía de cubierta salva 10 m, mide 2 m de alto y soporta 8 kN en su vértice. Halla la tracción de su tirante.
at-what-height-does-the-tie = ¿Con qué altura la tracción del tirante de una celosía de 6 m es igual a la carga?
with-h-m-and-p-kn = Con h = 3 m y P = 20 kN, ¿qué compresión soporta cada barra inclinada?
it-carries-kn-down-and-kn = Soporta 10 kN en vertical y 10 kN en horizontal, así que √(10² + 10²) = 14,1 kN.
tie = tirante

no-rope-can-be-pulled-straight = Ninguna cuerda queda del todo recta
hang-a-tonne-from-the-middle = Cuelga una tonelada del centro de un cable y ténsalo.
a-weight-of-kn-hangs-from = Un peso de 9,8 kN cuelga del centro de un cable que salva 10 m. ¿Con qué fuerza tira el cable?
make-it-pull-with-more-than = Haz que tire con más del doble del peso
only-the-upward-part-of-the = Solo la parte vertical de la tracción sostiene el peso. Un cable casi horizontal tiene que tirar muchísimo para que esa parte baste.
aim-a-cable-can-only-pull = Objetivo. Un cable solo puede tirar en su propia dirección, así que su forma decide su fuerza. Cuanta menos flecha tiene, más tira, sin límite.
tie-a-heavy-book-to-the = Ata un libro pesado al centro de un cordel y pide a dos estudiantes que tiren hasta dejarlo recto. No podrán. Luego pregunta por la tracción de este cable. Muchos dirán que la mitad del peso, porque hay dos lados.
with-m-of-sag-it-pulls = Con 3 m de flecha, tira con casi todo el peso. Deja que las parejas prueben flechas desde 4 m hasta 0,8 m y representen la tracción frente a la flecha. Pregunta hacia dónde va la curva cuando la flecha se acerca a cero. Luego cambia la masa: la tracción cambia en proporción, pero la forma de la curva no.
why-each-side-slopes-at-so = Por qué. Cada lado tiene una inclinación θ, así que levanta con T·sin θ, y entre los dos soportan W. El resto de la tracción, T·cos θ, arrastra las dos torres una hacia la otra, y por eso un puente colgante necesita grandes anclajes.
discuss-why-do-power-lines-hang = Para debatir. ¿Por qué cuelgan tan flojas las líneas eléctricas, y más en verano? Pon la imagen cabeza abajo y cada tracción se vuelve compresión: ¿qué has construido? (Un arco.) Los desafíos «Cuélgalo del cielo» y «Construye en piedra» ponen esto en práctica.
limits-the-cable-stretches-so-it = Límites. El cable se estira, así que tiene algo más de flecha que la fijada y tira algo menos. La fórmula no incluye su peso propio.
a-lamp-of-n-hangs-from = Una lámpara de 200 N cuelga del centro de un alambre cuyas mitades están inclinadas 30°. Halla la tracción.
the-wire-is-tightened-until-it = El alambre se tensa hasta quedar inclinado 3°. Halla la tracción.
about-n = 200 / (2 × 0,052), unos 1900 N.
what-is-the-least-that-each = ¿Cuál es la menor tracción que podría tener cada mitad?
half-the-weight-when-both-hang = La mitad del peso, cuando las dos cuelgan en vertical.
cable-3 = cable
weight-2 = peso

how-deep-does-it-float = ¿Cuánto se hunde al flotar?
load-a-pontoon-and-measure-how = Carga un pontón y mide cuánto se hunde en el agua.
this-pontoon-is-m-long-m = Este pontón mide 4 m de largo, 3 m de ancho y 1 m de alto. Con la masa fijada abajo, ¿cuánto se hundirá?
load-it-until-it-is-more = Cárgalo hasta que se hunda más de 0,7 m
water-presses-harder-the-deeper-it = El agua aprieta más cuanto más honda está. El pontón se hunde hasta que el empuje sobre su fondo iguala su peso.
aim-a-floating-thing-sinks-until = Objetivo. Lo que flota se hunde hasta desplazar su propia masa de agua. No importa de qué esté hecho.
ask-why-a-steel-ship-floats = Pregunta por qué flota un barco de acero y un clavo de acero no. Luego da el tamaño y la masa del pontón y pregunta cuánto se hundirá. Acepta estimaciones, y pregunta qué más necesitarían saber.
run-it-with-and-tonnes-and = Ejecútalo con 3, 6 y 9 toneladas, y representa el calado frente a la masa. Los puntos caen en una recta que pasa por el origen. Pregunta con qué masa llegaría el agua a la cubierta. En cada ensayo, calcula el volumen sumergido en metros cúbicos y compáralo con la masa en toneladas. Luego alarga el pontón, con la misma masa.
why-at-a-depth-d-the = Por qué. A una profundidad d, la presión del agua es ρ·g·d. Sobre un fondo plano de área A, eso da un empuje de ρ·g·d·A, que es el peso del agua que llenaría el hueco. Es igual a m·g cuando d = m/ρA.
discuss-does-a-ship-ride-higher = Para debatir. ¿Dónde flota más alto un barco, en el mar o en un río? (En el mar, que es un 2,5 % más denso.) ¿Por qué tienen los barcos una línea de carga? ¿Por qué debe pesar mucho un sótano o una piscina vacía?
limits-the-pontoon-is-let-go = Límites. El pontón se suelta sumergido hasta la mitad y sube y baja un rato, así que la medición se toma al final. El agua es dulce.
a-barge-is-m-by-m = Una barcaza mide 20 m por 5 m. ¿Cuánto más se hunde con 50 toneladas de grava a bordo?
what-is-the-greatest-mass-that = ¿Cuál es la mayor masa que puede tener el pontón de 4 m sin dejar de flotar?
m-of-water-so-tonnes = 12 m³ de agua, es decir, 12 toneladas.
ice-has-a-density-of-kg = El hielo tiene una densidad de 920 kg/m³. ¿Qué parte de un témpano queda sumergida en un lago?
middle = centro
pontoon = pontón
the-boathouse = La caseta de los botes

when-does-a-river-move-its = ¿Cuándo mueve un río su lecho?
run-water-ever-faster-over-a = Haz correr el agua cada vez más rápido sobre un tramo de grava, hasta que se muevan las primeras piedras.
the-stream-is-m-deep-how = El arroyo tiene 1 m de profundidad. ¿A qué velocidad irá cuando la grava empiece a moverse?
make-the-gravel-move = Haz que la grava se mueva
fall = desnivel
head-of-water = Desnivel del agua
grain-size-d = Tamaño de grano d
drag-grows-with-a-stones-area = El arrastre crece con el área de una piedra, y el peso con su volumen. Por eso cada tamaño tiene una velocidad por debajo de la cual no se mueve.
aim-erosion-has-a-threshold-below = Objetivo. La erosión tiene un umbral. Por debajo de cierta velocidad, un río deja su lecho en paz, y esa velocidad crece despacio con el tamaño de las piedras.
show-a-pebble-a-centimeter-across = Enseña una piedrita de un centímetro y pregunta a qué velocidad debe ir un arroyo para hacerla rodar: ¿de paseo, al trote o a toda carrera?
the-first-run-is-too-gentle = El primer ensayo es demasiado suave, y nada se mueve por mucho que esperes. Sube el desnivel a 120 cm. El arroyo gana velocidad, y el ensayo se detiene cuando se mueven las primeras piedras, más o menos al paso de una persona. Prueba granos de 4, 8 y 16 mm. Cuatro veces el tamaño solo exige unas 1,6 veces la velocidad.
why-the-water-drags-on-a = Por qué. El agua arrastra una piedra con la tensión cortante multiplicada por d², y el peso sumergido de la piedra es proporcional a d³. Shields descubrió que las piedras se mueven cuando el cociente de ambos pasa de 0,05, más o menos. La tensión cortante es proporcional al cuadrado de la velocidad, y algo mayor en un lecho rugoso. Todo junto da una velocidad proporcional a la raíz cúbica de d.
discuss-turn-it-round-twice-the = Para debatir. Míralo al revés: el doble de velocidad mueve piedras ocho veces más anchas y 500 veces más pesadas. ¿Por qué hace un río casi todo su trabajo en unos pocos días al año? Los desafíos «Salva el faro» y «Día de mercado» ponen esto en práctica.
limits-the-simulation-uses-this-same = Límites. La simulación usa esta misma ley, así que la coincidencia muestra cómo funciona, pero no la demuestra. La grava real mezcla tamaños y empieza a moverse poco a poco. La arcilla es cohesiva y sigue otra ley.
how-fast-must-a-stream-m = ¿A qué velocidad debe ir un arroyo de 1 m de profundidad para mover cantos de 0,125 m?
about-m-s-2 = 5,9 × ∛0,125, unos 3 m/s.
a-flood-will-run-at-m = Una crecida irá a 4 m/s. ¿Qué tamaño deben tener las piedras que protegen una orilla?
about-m-and-more-for-a = (4 / 5,9)³, unos 0,3 m, y más para tener margen.
a-river-slows-as-it-nears = Un río se frena al acercarse al mar. ¿En qué orden deposita su carga?
the-largest-first-gravel-then-sand = Primero lo más grande: grava, luego arena y luego lodo.
stream = arroyo
moved = movido
gravel = grava

the-hill-of-water-under-a = La colina de agua bajo un campo
rain-soaks-in-and-creeps-through = La lluvia se infiltra y avanza despacio por la arena hasta dos drenes. Entre ellos se acumula.
the-drains-lie-on-the-rock = Los drenes están sobre la roca, bajo 2 m de arena. Tras semanas de lluvia, ¿qué altura tendrá el agua en el punto medio?
keep-the-water-at-least-m = Mantén el agua al menos a 1,2 m de profundidad
half = mitad
half-the-spacing = Mitad de la separación
rain-r = Lluvia R
water-in-the-ground-runs-only = El agua subterránea solo corre a favor de la pendiente de su propia superficie. Se acumula hasta que esa pendiente evacua toda la lluvia.
aim-water-in-the-ground-is = Objetivo. El agua subterránea no está horizontal. Necesita pendiente para fluir, así que la lluvia la acumula entre los lugares por donde puede salir.
ask-what-the-water-under-a = Pregunta qué forma tiene el agua bajo un campo, y si un dren vacía todo el campo hasta su propia profundidad. Luego pregunta qué altura tendrá el agua a medio camino entre estos dos.
a-second-of-this-run-is = Un segundo de este ensayo son muchas horas. Traza un Corte a través del campo para ver cómo el nivel freático sube formando un arco y se detiene. Reduce a la mitad la distancia entre los drenes y el arco tendrá la mitad de altura. Duplica la lluvia y solo será 1,4 veces más alto.
why-all-the-rain-that-falls = Por qué. Toda la lluvia que cae entre el centro y un punto x tiene que pasar por ese punto: R·x por cada metro de campo. Según la ley de Darcy, el caudal allí es K·h por la pendiente del nivel freático. Al igualar ambos y sumar desde el dren se obtiene una elipse, cuya altura es (L/2)·√(R/K) para drenes separados una distancia L.
discuss-why-are-drains-in-clay = Para debatir. ¿Por qué se ponen tan juntos los drenes en la arcilla? ¿Por qué sigue manando un manantial semanas después de llover? El desafío «Drena el viñedo» pone esto en práctica.
limits-both-the-formula-and-the = Límites. Tanto la fórmula como la simulación suponen que el flujo es horizontal, como hizo Dupuit, lo que no es cierto cerca de un dren. La distancia se redondea a metros enteros, y la arena no retiene agua por encima del nivel freático.
drains-are-m-apart-in-a = Unos drenes están separados 20 m en un suelo con K = 100 mm/h, y llueve a 1 mm/h. ¿Qué altura tiene el agua en el punto medio?
a-loam-passes-water-a-ninth = Un suelo franco deja pasar el agua nueve veces más despacio. ¿Qué separación deben tener sus drenes para la misma altura?
a-third-as-far-m = Un tercio: 6,7 m.
where-is-the-water-table-steepest = ¿Dónde tiene más pendiente el nivel freático, y por qué?
at-the-drains-where-the-most = Junto a los drenes, donde tiene que pasar más agua por menos espesor.
well = pozo

why-swell-arrives-before-the-storm = Por qué el mar de fondo llega antes que la tormenta
in-deep-water-a-long-wave = En aguas profundas, una ola larga adelanta a una corta. Cronometra sus crestas.
the-sea-is-m-deep-so = El mar tiene 30 m de profundidad, así que una ola muy larga viajaría a 17 m/s. ¿A qué velocidad irán estas crestas?
get-a-crest-from-gauge-to = Lleva una cresta de un medidor al otro en menos de 2,4 s
period-t = Periodo T
c-g-t-tanh-h = c = (g·T/2π)·tanh(2π·h/λ)
a-short-wave-stirs-only-the = Una ola corta solo agita la parte superior del agua y no nota el fondo. Su velocidad depende de su propia longitud.
aim-waves-that-are-short-beside = Objetivo. Las olas que son cortas frente a la profundidad viajan a una velocidad que depende de su periodo. Esto es la dispersión, que ordena las olas de una tormenta mientras cruzan un océano.
recall-that-a-long-wave-travels = Recuerda que una ola larga viaja a √(g·h), y calcúlalo para 30 m. Luego pregunta si unas olas que llegan cada 8 s serán más rápidas, más lentas o iguales.
the-run-waits-until-the-train = El ensayo espera a que el tren de olas se estabilice, y luego cronometra una cresta en los 32 m que hay entre los medidores. Prueba periodos de 7,5 s a 12 s, y representa la velocidad frente al periodo. Al principio la velocidad crece casi en proporción, y después se curva hacia √(g·h). Mira también el frente del tren: las crestas avanzan por él y mueren allí, porque el tren es más lento que sus crestas.
why-the-waters-motion-fades-with = Por qué. El movimiento del agua se atenúa con la profundidad, y casi desaparece a media longitud de onda. Una ola que no llega al fondo se comporta como si el mar solo tuviera una profundidad de λ/2π, lo que da c = g·T/2π, es decir, 1,56 m/s por cada segundo de periodo.
discuss-surfers-see-long-slow-beating = Para debatir. Los surfistas ven llegar un mar de fondo largo y pausado un día antes que las olas cortas de la misma tormenta. ¿Cómo podrían deducir de eso a qué distancia estaba? Tira una piedra a un estanque: ¿qué anillos van por fuera?
limits-the-model-follows-airys-theory = Límites. El modelo sigue la teoría de Airy para olas más largas que unas tres veces la profundidad, así que no se ofrecen periodos más cortos. Los medidores toman 20 lecturas por segundo, lo que da un error de alrededor del 2 %.
how-fast-do-waves-with-a = ¿A qué velocidad viajan en aguas profundas las olas con un periodo de 6 s, y qué longitud tienen?
m-s-and-m = 1,56 × 6 = 9,4 m/s, y 9,4 × 6 = 56 m.
swell-of-s-and-of-s = Un oleaje de 16 s y otro de 8 s salen a la vez de una tormenta. En aguas profundas, un tren de olas va a la mitad de velocidad que sus crestas. ¿Cuánto tarda cada uno en recorrer 1000 km?
at-m-s-and-m-s = A 12,5 m/s y 6,2 m/s, unas 22 y 44 horas.
why-is-a-tsunami-a-shallow = ¿Por qué un tsunami es una ola de aguas poco profundas incluso en un océano de 4 km de profundidad?
it-is-hundreds-of-kilometers-long = Mide cientos de kilómetros de largo, así que mueve el agua hasta el fondo.
trough = valle
