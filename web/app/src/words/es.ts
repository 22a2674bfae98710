/** The Spanish message file. It is machine-made from en.ts, and no native speaker has checked it. */
import { figure, listOf, moment, percent, plural } from '../ui/format.ts';
import { agendaWords } from './agenda.ts';
import type { Messages } from './load.ts';

const ballots = (count: number): string => plural(count, 'papeleta');
const seats = (count: number): string => plural(count, 'asiento');

const noAnswer = {
  title: 'Los relés no responden bien',
  text: 'Los relés, los servidores de las votaciones, reuniones y sorteos, están ocupados, o su respuesta no superó las comprobaciones de esta página.',
};

const origin = {
  label: 'Su enlace de voto o el enlace de resultados',
  hint: 'Se queda en este dispositivo.',
  compare: 'Comparar',
  invalid: 'Ese enlace no se puede comparar',
  network: 'Identificador de la red',
  poll: 'Identificador de la votación',
  organiser: 'Identificador de la organización',
  same: (name: string): string => `${name}, igual que en su enlace`,
  inRecord: (name: string): string => `${name} en el expediente`,
  inLink: (name: string): string => `${name} en su enlace`,
};

const messages: Messages = {
  commonWords: {
    language: 'Idioma',
    provenance: 'Esta página es una traducción automática.',
    cancel: 'Cancelar',
    steps: { done: 'hecho', now: 'en curso', later: 'pendiente' },
  },
  voterWords: {
    welcome: {
      context: 'Invitación a votar',
      summary: (questions, closesAt) =>
        `${plural(questions, 'pregunta')}. La votación cierra el ${moment(closesAt)}.`,
      quorum: (count) => `El resultado solo vale con al menos ${plural(count, 'votante')}.`,
      start: 'Empezar',
    },
    privacy: {
      title: 'Quién puede ver su voto',
      secrecy:
        'Nadie puede ver qué vota, salvo que un tercio o más de los relés (los servidores de esta votación) hagan trampa juntos, o que el resultado lo revele.',
      promise: {
        issued: 'La organización creó su enlace, así que podría saber si ha votado, o votar en su lugar.',
        made: 'Este dispositivo creó su clave, así que la organización no puede votar con ella y solo ve cuántas personas han votado.',
        moved:
          'Si creó usted esta clave, nadie más puede votar con ella; si alguien se la envió, esa persona sí puede.',
      },
      few: (size: number): string =>
        `Vota en un grupo de solo ${figure(size)}, así que la participación y el resultado pueden delatarle.`,
      more: 'Más sobre el secreto del voto',
      points: [
        'Su papeleta no lleva nombre y se sella antes de salir de este dispositivo. Tras el cierre, los relés mezclan todas las papeletas antes de abrirlas.',
        'Si votan muy pocas personas, o todas igual, el propio resultado muestra qué votaron.',
        'No comparta su enlace, y vote desde un solo dispositivo. Votar dos veces revela de quién es el enlace.',
      ],
    },
    question: {
      position: (number, of) => `Pregunta ${number} de ${of}`,
      yesNo: ['Sí', 'No', 'Abstención'],
      chooseOne: 'Elija una.',
      chooseUpTo: (max) => `Elija hasta ${max}.`,
      chosen: (count, max) =>
        `${count} de ${max}.${count === max ? ' Para elegir otra, desmarque antes una.' : ''}`,
      seats: (count) => (count > 1 ? ` Hay ${count} puestos.` : ''),
      shuffled: ' Cada persona ve las opciones en un orden aleatorio.',
      about: (name) => `Sobre ${name}`,
      clear: 'Borrar mi respuesta',
      back: 'Atrás',
      next: 'Siguiente',
      review: 'Revisar',
    },
    ranking: {
      how: 'Elija por orden, empezando por su favorita. Ordene tantas como quiera.',
      unrankedMeans: {
        irv: 'Las opciones posteriores nunca perjudican a las anteriores.',
        stv: 'Las opciones posteriores nunca perjudican a las anteriores.',
        schulze: 'Las que omita comparten el último puesto.',
        schulzeSkipUnranked: 'Omitir una opción significa que no opina sobre ella.',
      },
      ranked: 'Su orden',
      empty: 'Aún no ha ordenado nada.',
      unranked: 'Sin ordenar',
      add: (name) => `Añadir ${name}`,
      up: (name) => `Subir ${name}`,
      down: (name) => `Bajar ${name}`,
      remove: (name) => `Quitar ${name}`,
      equal: 'Igual que la anterior',
      equalNamed: (name) => `${name}: igual que la anterior`,
      placed: (name, rank) => (rank ? `${name} está en el puesto ${rank}.` : `${name} está sin ordenar.`),
    },
    text: {
      label: 'Su respuesta',
      warning:
        'Su texto se publicará con el resultado. Lo que escriba, o su estilo, podría revelar su identidad.',
      room: (left) =>
        left < 0
          ? `Caracteres de más: unos ${figure(-left)}.`
          : `Caracteres disponibles: unos ${figure(left)}.`,
      refused: 'Esta respuesta no es válida',
    },
    review: {
      title: 'Revise sus respuestas',
      notCast: 'Todavía no ha votado.',
      blanks: (count, of) =>
        count === of
          ? 'Su papeleta está en blanco. Aun así puede emitirla.'
          : `Ha dejado ${plural(count, 'pregunta')} en blanco. Aun así puede votar.`,
      blank: 'En blanco',
      unranked: (count) => `${plural(count, 'opción', 'opciones')} sin ordenar`,
      change: 'Cambiar',
      changeNamed: (number) => `Cambiar la respuesta a la pregunta ${number}`,
      final: 'Una vez emitido, el voto no se puede cambiar. Emítalo solo desde este dispositivo.',
      cast: 'Emitir mi voto',
      refused: 'Su voto no se ha emitido',
    },
    sending: {
      title: 'Enviando su voto',
      notYet: 'Aún no está registrado. Mantenga abierta esta página.',
      steps: ['Preparar su papeleta', 'Enviarla de forma anónima', 'Comprobar que está registrada'],
      usual: 'Suele tardar menos de un minuto.',
      again: (attempts) =>
        `Está tardando más de lo normal, así que su papeleta se ha enviado ${figure(attempts)} veces. Solo cuenta una.`,
      saved:
        'Su papeleta está guardada en este navegador. Si tiene que irse, vuelva a abrir aquí su enlace antes del cierre. No vote en otro dispositivo.',
      fewRelays: (relays) =>
        `El envío anónimo necesita tres relés, y esta página ${relays ? `llega a ${relays}` : 'no llega a ninguno'}. Enviará su papeleta en cuanto pueda.`,
      closing: 'La votación acaba de terminar. Esta página comprueba si su papeleta llegó a tiempo.',
    },
    recorded: {
      title: 'Su voto está registrado',
      text: 'Esta página encontró su papeleta en el expediente de la votación y la comprobó. Cuenta una vez y no se puede cambiar.',
      earlier:
        'Se emitió antes desde este navegador, o en otra pestaña. Las respuestas elegidas después no cuentan.',
      stay: 'El resultado aparecerá aquí tras el cierre. Puede irse y abrir su enlace más tarde. Quedarse un poco ayuda a ocultar cuál es su papeleta.',
    },
    traced: {
      title: 'Con este enlace se votó dos veces',
      text: 'Solo cuenta el primer voto. La organización puede ver de quién es el enlace, pero no qué votó. Si no fue usted, avise a la organización: otra persona tiene su enlace.',
    },
    elsewhere: {
      title: 'Este enlace ya ha votado',
      text: 'El expediente contiene una papeleta de su enlace que no salió de este navegador. Esa cuenta, y ninguna otra.',
      ifYou:
        'Si votó en otro dispositivo o navegador, o ha borrado desde entonces los datos de este, todo está bien.',
      ifNot: 'Si no, otra persona ha usado su enlace. Avise a la organización.',
    },
    scheduled: {
      title: 'La votación aún no ha empezado',
      text: (opensAt) => `Empieza el ${moment(opensAt)}. Vuelva entonces, o deje abierta esta página.`,
    },
    outsider: {
      title: 'Este enlace no puede votar aquí',
      text: 'No está en el censo. Compruebe que lo copió entero, o pida el suyo a la organización.',
    },
    late: {
      title: 'La votación ha cerrado',
      text: 'Es tarde para votar. No hay ningún voto registrado de este enlace.',
    },
    cancelled: {
      title: 'Esta votación se ha anulado',
      text: 'La organización la anuló. No se abre ni se cuenta ninguna papeleta.',
    },
    missed: {
      title: 'Su voto no se ha contado',
      text: 'La votación cerró antes de que se registrara su papeleta.',
    },
    details: {
      receipt: 'Datos del recibo',
      poll: 'Datos técnicos',
      note: 'El código localiza su papeleta en el expediente. Muestra que votó, pero no qué.',
      code: 'Código del recibo',
      position: 'Posición en la lista del anillo',
      ring: 'Anillo',
      height: 'Verificado en el bloque',
      ringSize: 'Tamaño del anillo (votantes entre los que se oculta)',
      pollId: 'Identificador de la votación',
      network: 'Identificador de la red',
    },
  },
  resultWords: {
    turnout: {
      label: 'Participación',
      voted: (voted, voters) => `${plural(voted, 'voto')} de ${figure(voters)} (${percent(voted, voters)})`,
      stage: ({ stage, opensAt, closesAt }) =>
        ({
          scheduled: `La votación empieza el ${moment(opensAt)} y cierra el ${moment(closesAt)}.`,
          open: `La votación está abierta hasta el ${moment(closesAt)}.`,
          closing: 'La votación ha terminado. Los relés recogen las últimas papeletas enviadas a tiempo…',
          counting: 'La votación ha cerrado y los relés están contando. El resultado aparecerá aquí solo.',
          closed: `La votación cerró el ${moment(closesAt)}.`,
          cancelled: `La organización anuló esta votación el ${moment(closesAt)}. No habrá resultado.`,
        })[stage],
      extended: ({ time, from, to }) =>
        `El ${moment(time)} la organización aplazó el cierre del ${moment(from)} al ${moment(to)}.`,
      traced: (count) =>
        `${plural(count, 'persona votó', 'personas votaron')} dos veces. Solo cuenta la primera papeleta de cada una.`,
    },
    observer: {
      context: 'Participación y resultado',
      later: 'El resultado aparecerá aquí tras el recuento.',
    },
    tally: {
      steps: ['Mezclar las papeletas', 'Abrirlas', 'Publicar el resultado'],
      relays: (done, needed) => `${done} de ${needed} relés`,
      how: 'Cómo se cuenta',
      explained: (needed) =>
        `${needed} relés vuelven a cifrar y mezclan las papeletas por turnos, de modo que ninguno puede seguir una. Luego ${needed} relés las descifran juntos, pues ninguno tiene la clave entera. Cada paso lleva una prueba que usted puede comprobar después.`,
    },
    exposed: {
      title: 'Tan pocos votos revelan lo votado',
      few: (count) =>
        count === 1
          ? 'Con una sola papeleta, el resultado es esa papeleta. Quien sepa quién votó sabe qué.'
          : `Con solo ${count} papeletas, quien sepa quién votó puede deducir qué.`,
      unanimous: (options) =>
        `Todos los que respondieron eligieron ${listOf(options)}, así que quien sepa quién respondió conoce su elección.`,
    },
    title: 'Resultado',
    counting: 'Descargando las papeletas abiertas y contándolas en este dispositivo…',
    failed: 'No se pudieron contar las papeletas',
    noBallots: 'Nadie votó, así que no hay nada que contar.',
    counted: (count, spoiled) =>
      `Este dispositivo contó ${ballots(count)}. ${spoiled ? `Nulas: ${figure(spoiled)}. No cuentan en ninguna pregunta.` : 'Ninguna era nula.'}`,
    methods: {
      plurality: 'Mayoría relativa',
      approval: 'Voto aprobatorio',
      irv: 'Segunda vuelta instantánea',
      stv: 'Voto único transferible (reglas escocesas)',
      schulze: 'Método Schulze, con las omitidas al final',
      schulzeSkipUnranked: 'Método Schulze, con las omitidas sin opinión',
    },
    rule: ({ needs, share: [part, whole], abstentions }) =>
      `Para aprobarse, el sí necesita ${needs === 'atLeast' ? 'al menos' : 'más de'} ${part}/${whole} ${abstentions === 'ignored' ? 'de los síes y noes. Las abstenciones no cuentan para ningún lado.' : 'de todas las papeletas. Las abstenciones y los votos en blanco cuentan en contra.'}`,
    passed: 'Aprobada',
    rejected: 'No aprobada',
    margin: ({ yes, of, needed }) =>
      `Votos a favor: ${figure(yes)} de ${figure(of)}. Necesarios: ${figure(needed)}.`,
    quorum: {
      reached: (needed) => `Se alcanzó el cuórum de ${ballots(needed)}.`,
      title: 'Votaron muy pocos, así que no se decide nada',
      missed: (needed) => `El cuórum era de ${ballots(needed)}.`,
    },
    keep: {
      title: 'Guardar el resultado',
      print: 'Imprimir para el acta',
      download: (format) => `Descargar ${format}`,
      blt: (question) => `Descargar BLT, pregunta ${question}`,
      failed: 'El resultado no se guardó',
      verified:
        'El dispositivo que hizo esta hoja comprobó el expediente de la votación, que superó todas las comprobaciones. Cualquiera puede volver a comprobarlo.',
      unverified:
        'El dispositivo que hizo esta hoja contó las papeletas que abrieron los relés, sin comprobar el expediente de la votación.',
      signature: 'Firmado para el acta',
    },
    yesNoMethod: 'Las abstenciones no cuentan para ningún lado',
    summary: (method, count, blank) =>
      `${method}${count > 1 ? `, ${count} puestos` : ''}. En blanco: ${figure(blank)}.`,
    winners: (names) => `${names.length > 1 ? 'Ganan' : 'Gana'}: ${listOf(names)}`,
    decided: (name) => `La respuesta es ${name}`,
    level: 'El sí y el no empatan',
    noWinner: 'Nadie gana',
    unfilled: (count) =>
      `${plural(count, 'puesto queda vacante', 'puestos quedan vacantes')} por falta de votos.`,
    winner: 'Gana',
    option: 'Opción',
    totals: {
      chart: 'Votos',
      table: 'Tabla de votos',
      votes: 'Votos',
      share: 'Porcentaje',
      shareNote: 'Los porcentajes son de las papeletas que responden a esta pregunta.',
    },
    stages: {
      pick: 'Ronda que muestra el gráfico',
      chart: (stage) => `Votos en la ronda ${stage}`,
      table: 'Rondas del recuento',
      stage: (stage) => `Ronda ${stage}`,
      firstPreferences: 'Primeras preferencias',
      exclude: (name) => `Se elimina ${name}`,
      surplus: (name) => `Excedente de ${name}`,
      quota: (quota) => `La cuota, los votos que dan un puesto, es ${figure(quota)}. La línea la marca.`,
      elected: 'Elegida',
      excluded: 'Eliminada',
      nonTransferable: 'No transferibles',
    },
    schulze: {
      chart: 'Orden final, con los duelos que ganó cada opción',
      wins: (wins, of) => `${wins} de ${of}`,
      pairwise: 'Votantes que prefieren la fila a la columna',
      paths: 'Caminos más fuertes de la fila a la columna',
      pathsSummary: 'Cómo se decidió el orden',
      pathsNote: 'Deciden las cadenas de victorias más fuertes, aunque las preferencias formen un círculo.',
      wonContest: 'delante',
    },
    ties: {
      title: 'Empates',
      lots: {
        before: 'El sorteo lo decidió ',
        round: (round) => `la ronda ${round} de la baliza`,
        seats: 'un valor aleatorio que crearon juntos los asientos',
        after: ', que nadie conocía hasta que las papeletas fueron definitivas.',
      },
      told: ({ purpose, stage, resolution }, tied, chosen) =>
        `Empate entre ${listOf(tied)}${typeof stage === 'number' ? ` antes de la ronda ${stage + 1}` : ''}. ${resolution.type === 'lot' ? 'Por sorteo' : `Por sus votos en la ronda ${resolution.stage + 1}`}, ${
          {
            seat: 'victoria de',
            exclusion: chosen.length > 1 ? 'siguen empatadas al final' : 'se elimina',
            surplus:
              chosen.length > 1 ? 'siguen empatadas en cabeza' : 'se transfiere primero el excedente de',
            ranking: 'el orden es',
          }[purpose]
        } ${chosen.join(', ')}.`,
    },
    texts: {
      summary: (count, blank) =>
        `${plural(count, 'respuesta escrita', 'respuestas escritas')}. En blanco: ${figure(blank)}.`,
      more: (left) => `Mostrar más (quedan ${figure(left)})`,
    },
  },
  problemWords: {
    loading: { title: 'Abriendo su enlace', text: 'Cargando y consultando a los relés…' },
    passing: {
      unreachable: {
        title: 'No se puede conectar con los relés',
        text: 'Los relés son los servidores de las votaciones, reuniones y sorteos. Compruebe su conexión.',
      },
      stale: {
        title: 'Los relés van con retraso',
        text: 'Los relés, los servidores de las votaciones, reuniones y sorteos, se han detenido, o el reloj de este dispositivo va mal.',
      },
      busy: noAnswer,
      malformed: noAnswer,
      'false-answer': noAnswer,
    },
    lasting: {
      'invalid-link': {
        title: 'Este enlace está dañado',
        text: 'Le falta una parte o ha cambiado. Copie el enlace entero de su mensaje, o pida a la organización que lo reenvíe.',
      },
      'wrong-network': {
        title: 'Este enlace no es de este sitio',
        text: 'Se hizo para otra red, o ha cambiado. Compruebe que está entero, o pregunte a quien lo envió.',
      },
      'no-poll': {
        title: 'Esta votación no existe',
        text: 'Puede que el enlace haya cambiado, o que la votación aún no esté publicada. Pregunte a la organización.',
      },
      'no-room': {
        title: 'Esta reunión no existe',
        text: 'Puede que el enlace haya cambiado, o que la reunión aún no esté abierta. Pregunte a la presidencia.',
      },
      'no-register': {
        title: 'Esta lista de miembros no existe',
        text: 'Puede que el enlace haya cambiado, o que la lista aún no esté publicada. Pregunte a la organización.',
      },
      'no-draw': {
        title: 'Este sorteo no existe',
        text: 'Los relés no tienen ningún sorteo con exactamente estos nombres y condiciones. No se fíe de él, y pregunte a la organización.',
      },
      'no-storage': {
        title: 'Este navegador no puede guardar nada',
        text: 'Ostraka debe guardar sus datos en este dispositivo antes de enviarlos. Permita que este sitio guarde datos, salga de la navegación privada o use otro navegador. La dirección debe empezar por https.',
      },
    },
    noAnswer,
    unexpected: {
      title: 'Algo ha fallado',
      text: 'Recargue la página. Una papeleta emitida no se pierde ni cuenta dos veces.',
    },
    retrying: 'Esta página sigue intentándolo sola.',
    reload: 'Recargar la página',
    details: 'Datos técnicos',
  },
  roomWords: {
    ...agendaWords({
      member: (number) => `Miembro ${number}`,
      seating: 'Asignación de asientos',
      seats,
      lot: (item) => `Punto ${item}: sorteo`,
      motion: (item) => `Punto ${item}: moción`,
      amendment: (item, of) => `Punto ${item}: enmienda al punto ${of}`,
    }),
    fates: {
      pending: 'Aún no hay resultado.',
      withdrawn: 'La presidencia lo retiró. No se emitió ninguna papeleta.',
      lapsed: 'Sin resultado: la presidencia pasó al siguiente punto.',
    },
    signed: (signers, count) => `Firmado por ${signers} de ${count} asientos`,
    needed: (quorum) => `Hacen falta\u00A0${quorum}.`,
    missing: (count) => `Falta la papeleta de ${seats(count)}.`,
    lot: { drawn: 'Por sorteo', rest: 'El resto, en el orden del sorteo' },
    countdown: { name: 'Tiempo restante', after: 'para votar' },
    floor: {
      name: 'Punto en curso',
      gathering: {
        title: 'Registre su asistencia',
        text: 'Abra su enlace personal y mantenga abierta su página.',
      },
      seating: {
        title: 'Asignando los asientos',
        text: 'Los dispositivos de los miembros se están conectando…',
      },
      stalled: {
        title: 'La asignación no ha terminado',
        text: (quorum, count) =>
          `${quorum} de los ${count} asientos deben tener su página abierta y conectada. La presidencia puede pasar lista y dar asiento a quienes respondan.`,
      },
      ready: { title: 'Los asientos están asignados', text: 'La presidencia planteará el siguiente punto.' },
      counting: 'La votación ha cerrado. Los asientos están contando…',
      drawing: 'Los asientos están sorteando…',
      slow: 'Está tardando más de lo normal. Puede haber caído un relé, o haberse ido demasiados asientos. Mantengan abiertas sus páginas.',
      overdue: {
        title: 'Este punto no tiene resultado',
        text: (quorum, count) =>
          `Hacen falta ${quorum} de los ${count} asientos, y relés que funcionen. La presidencia puede repetirlo, o pasar lista y dar asiento a quienes sigan aquí.`,
      },
      ended: { title: 'La reunión ha terminado', text: 'Todos los resultados están en el acta.' },
    },
    presence: {
      name: 'Quién está',
      checkedIn: (present, members) => `${plural(present, 'presente')} de ${figure(members)}`,
      seated: (count, members) => `${count} de ${figure(members)} con asiento`,
      quorum: (quorum) => `Deben quedarse ${quorum} para que la reunión siga.`,
      atQuorum:
        'Solo esos participaron en la última votación. Reasigne los asientos antes de que se vaya alguien más.',
      tooFew: (least, present) =>
        `Son muy pocos: hacen falta al menos ${least} miembros, es decir, ${least - present} más.`,
      called: 'La presidencia está pasando lista. Las páginas abiertas responden solas.',
      answered: (answered, count, quorum) =>
        `Respuestas: ${answered} de ${count} asientos, y hacen falta ${quorum}.${answered < quorum ? ' Si no responden más, habrá que reasignar los asientos.' : ''}`,
      waiting: (count) => `${plural(count, 'persona espera', 'personas esperan')} la próxima asignación`,
    },
    agenda: { title: 'Todos los puntos' },
    details: {
      summary: 'Datos técnicos',
      room: 'Identificador de la reunión',
      network: 'Identificador de la red',
      statement: 'Lo que firmaron los asientos',
      signers: 'Firmado por',
    },
  },
  memberWords: {
    keepOpen:
      'Mantenga esta página abierta y la pantalla encendida durante toda la reunión. Su dispositivo ayuda a contar.',
    you: (member) => `Usted es el miembro ${member + 1}.`,
    privacy: {
      title: 'Quién puede ver su voto',
      points: [
        'Su papeleta no lleva nombre. Se sella en este dispositivo y se mezcla con las demás antes de que los dispositivos de los miembros las abran juntos.',
        'Si votan pocas personas, o todas igual, el propio resultado muestra qué votaron.',
        'La presidencia creó su enlace. Si lo conserva, podría asistir y votar en su lugar. Esta página le avisa si otro dispositivo tiene su asiento.',
        'No comparta su enlace. Todos pueden ver qué números de miembro están presentes.',
      ],
    },
    checkingIn: {
      title: 'Registrando su asistencia',
      text: 'Avisando a la presidencia de que está aquí…',
      slow: 'Los relés aún no lo han confirmado. Esta página sigue intentándolo. Si nada cambia, compruebe su conexión y avise a la presidencia.',
      refused: 'No se pudo registrar su asistencia',
      advice: 'Avise a la presidencia. Esta página sigue intentándolo.',
    },
    present: {
      title: 'Su asistencia está registrada',
      text: 'La presidencia asignará los asientos cuando estén todos.',
      count: (present, least) =>
        `${plural(present, 'miembro presente', 'miembros presentes')}.${present < least ? ` Hacen falta al menos ${least}.` : ''}`,
    },
    late: {
      title: 'Está esperando un asiento',
      text: 'Los asientos se asignaron sin usted. Podrá votar tras la próxima asignación, y la presidencia ve que espera. Mientras tanto puede observar.',
    },
    seatElsewhere: {
      title: 'Su asiento está en otro dispositivo',
      text: 'Vote allí. Para votar aquí, cierre aquella página y pida a la presidencia que reasigne los asientos. Si no fue usted, avise ya a la presidencia: otra persona tiene su enlace.',
    },
    elsewhere: {
      title: 'Su asistencia consta en otro dispositivo',
      text: 'Solo un dispositivo puede tener su asiento. Si el otro no es suyo, alguien tiene su enlace: avise a la presidencia.',
      takeOver: 'Usar este dispositivo',
      spent:
        'Este enlace ha cambiado de dispositivo demasiadas veces. Cierre la otra página y pida a la presidencia que pase lista.',
    },
    displaced: {
      title: 'Esta reunión está abierta en otra pestaña',
      text: 'Su asiento ha pasado a esa pestaña. Vote allí, o tráigalo de vuelta.',
      resume: 'Usar esta pestaña',
    },
    damaged: {
      title: 'Esta página no puede seguir con su asiento',
      text: 'Recárguela. Si no basta, abra su enlace en otro navegador y pida a la presidencia que reasigne los asientos.',
    },
    outsider: {
      title: 'Este enlace no está en la lista de la reunión',
      text: 'Compruebe que lo copió entero, o pida el suyo a la presidencia.',
    },
    ended: 'Puede cerrar esta página.',
    seating: { title: 'Tomando asiento' },
    seated: { title: 'Ya tiene asiento', text: 'La próxima moción aparecerá aquí sola.' },
    called: 'La presidencia está pasando lista, y esta página responde por usted.',
    voting: {
      amends: 'Enmienda:',
      none: 'Aún no ha elegido nada',
      blank: 'Si no elige nada, se emite una papeleta en blanco. Mantenga abierta esta página.',
      saving: 'Guardando su elección…',
      saved: 'Su elección está guardada',
      change: 'Se emite al acabar el tiempo, y hasta entonces puede cambiarla. Mantenga abierta esta página.',
      refused: 'Este cambio no se guardó, así que vale el anterior',
      tooLate: 'Su último cambio llegó tras el cierre y no cuenta.',
    },
    counting: {
      title: 'Contando los votos',
      steps: [
        'Mezclar todas las papeletas',
        'Acordar las papeletas',
        'Abrirlas y contarlas',
        'Firmar el resultado',
      ],
      again: (route) =>
        `Las papeletas no han llegado, así que todos los asientos prueban otra ruta (intento ${route}).`,
      failed: {
        title: 'Las papeletas no llegaron',
        text: 'Fallaron todas las rutas por los relés, o muy pocos asientos enviaron papeleta. La presidencia puede repetir la moción o reasignar los asientos.',
      },
    },
    next: 'Mantenga abierta esta página. El siguiente punto aparecerá aquí solo.',
    drawing: 'Sorteando',
    drawn: 'El sorteo está hecho',
    noResult: 'No hay resultado',
    withdrawn: 'La moción se retiró',
    counted: {
      title: 'Su papeleta se ha contado',
      text: 'Este dispositivo la encontró entre las que acordaron los asientos.',
      blank: 'Su papeleta en blanco se ha contado',
    },
    leftOut: {
      title: 'Su papeleta quedó fuera',
      text: 'No llegó a tiempo a los demás asientos y no está en este resultado. Puede pasar si se bloquea la pantalla o se corta la conexión. Avise a la presidencia, que puede repetir la moción.',
    },
    traced: {
      title: 'Alguien votó dos veces',
      text: (members) =>
        `Este dispositivo vio dos papeletas distintas de ${listOf(members)}. Un asiento nunca cuenta más de una vez. Avise a la presidencia.`,
    },
    links: {
      summary: (direct, relayed, others) =>
        `Conexión con ${direct + relayed} de los otros ${others} asientos: ${direct} en directo, ${relayed} por un relé.`,
      lost: {
        title: 'Hay muy pocos asientos conectados',
        text: (reached, quorum) =>
          `Hacen falta ${quorum} asientos, y este dispositivo cuenta ${reached}, con el suyo. Compruebe su conexión. Si se ha ido gente, pida a la presidencia que reasigne los asientos.`,
      },
    },
    leave: {
      summary: 'El secreto de su voto',
      label: 'Olvidar mi enlace en este dispositivo',
      question: '¿Salir y olvidar su enlace?',
      text: 'Este dispositivo solo observará, y faltará su asiento hasta que vuelva a abrir aquí su enlace.',
      yes: 'Salir',
    },
    details: {
      note: 'Las papeletas llevan una firma de anillo y van cifradas con una clave que comparten los asientos. Cruzan en un lote una cascada de relés. Un relé no puede leer una conexión que transporta.',
      code: 'Huella de su papeleta sellada',
      carrier: 'Cascada que llevó el lote',
      kinds: { direct: 'directa (WebRTC)', circuit: 'por un relé', none: 'sin conexión' },
    },
  },
  projectorWords: {
    join: {
      name: 'Código QR del enlace público',
      caption: 'Escanee para participar u observar',
      ended: 'Escanee para ver los resultados',
    },
    fullScreen: 'Pantalla completa',
    member: {
      title: '¿Es usted miembro?',
      label: 'Su enlace personal',
      hint: 'Se lo dio la presidencia. Ábralo, o péguelo aquí. Sin él solo puede observar.',
      join: 'Entrar en la reunión',
      invalid: 'Ese enlace no sirve para esta reunión',
    },
  },
  recordWords: {
    panel: {
      title: 'Compruebe usted el recuento',
      why: 'No tiene que fiarse de los relés. El expediente de la votación es un archivo con el que este dispositivo puede comprobar cada paso.',
      check: 'Comprobar el expediente',
      download: 'Descargar el expediente',
      saved: 'Comprobar un expediente guardado',
      agrees: 'Es el de la votación de su enlace, y da el resultado de arriba.',
      differs: {
        title: 'El expediente no da el resultado de arriba',
        text: 'Los relés han dado dos versiones de esta votación. No se fíe de ninguna. Descargue el expediente y avise a la organización.',
      },
    },
    page: {
      title: 'Comprobar un expediente o un acta',
      loading: 'Cargando el verificador…',
      what: 'El expediente de una votación muestra cada paso, del censo al resultado. El acta de una reunión contiene cada resultado con sus firmas. Esta página comprueba ambos y vuelve a contar.',
      where:
        'Descárguelo bajo el resultado. El archivo se queda en este dispositivo, y la comprobación funciona sin conexión.',
      choose: 'Elegir un expediente o un acta',
      another: 'Elegir otro archivo',
      drop: 'o suelte aquí el archivo',
    },
    downloading: 'Descargando el expediente…',
    checking: 'Comprobando el expediente en este dispositivo…',
    steps: {
      head: 'La votación, su cierre y sus sorteos',
      roll: 'El censo',
      ballots: 'Cada papeleta',
      shuffles: 'La mezcla',
      decryption: 'La apertura y el recuento',
    },
    cancel: 'Cancelar',
    passed: 'El expediente supera todas las comprobaciones',
    closed: (closedAt, planned) =>
      closedAt < planned
        ? `La organización cerró la votación antes de tiempo, el ${moment(closedAt)}. Debía cerrar el ${moment(planned)}.`
        : `La votación cerró según lo previsto, el ${moment(closedAt)}.`,
    checked: {
      label: 'Qué se comprobó',
      points: (voters, count) => [
        `Los relés cerraron bien la votación, con ${plural(voters, 'persona')} en el censo.`,
        ...(count === 0
          ? ['La lista de papeletas está vacía.']
          : [
              'Cada papeleta vino de alguien del censo, y nadie cuenta dos veces.',
              'La mezcla no añadió, quitó ni cambió ninguna papeleta.',
              'Las papeletas se abrieron bien, y este dispositivo volvió a contarlas.',
            ]),
      ],
      how: 'Cómo se comprobó',
      technical: (count, shuffles) =>
        `Este dispositivo verificó las claves de la red, el sello del bloque, las órdenes firmadas de la organización, la declaración de cierre del cuórum, la ronda de la baliza para los sorteos y cada clave del censo${count === 0 ? '' : `; la firma de anillo y la prueba de cifrado de cada papeleta; ${plural(shuffles, 'prueba')} de mezcla; y las pruebas de descifrado`}.`,
      limits: 'Un expediente no puede mostrar que la organización dio los enlaces a las personas correctas.',
    },
    unfinished: 'No se pudo terminar',
    failed: {
      title: 'Este archivo no supera la comprobación',
      step: (step) => `Paso fallido: ${step}`,
      advice:
        'El archivo está dañado o alterado, o el recuento es falso. Descárguelo otra vez. Si vuelve a fallar, no se fíe del resultado y avise a la organización.',
      formatAdvice: 'Elija el expediente o el acta que descargó, sin cambios. Su nombre termina en .ostraka.',
    },
    unknown: {
      title: 'El expediente es válido, pero ¿es el suyo?',
      text: 'De momento solo se prueba a sí mismo: cualquiera puede montar relés y crear un expediente válido, con cualquier título. Compárelo con el enlace que recibió.',
    },
    other: {
      network: {
        title: 'Este expediente es de otra red',
        text: 'No lo hicieron los relés de su enlace, así que no prueba nada sobre su votación.',
      },
      poll: {
        title: 'Este expediente es de otra votación',
        text: 'Lo hicieron los relés de su enlace, pero no para su votación.',
      },
    },
    origin,
    receipt: {
      label: 'Código del recibo',
      hint: 'Si votó, abra su enlace y mire en «Datos del recibo».',
      find: 'Buscar mi papeleta',
      invalid: 'Eso no es un código de recibo',
      found: { title: 'Su papeleta está en el expediente', text: 'Entró en el recuento, sin su nombre.' },
      second: {
        title: 'Esta papeleta no se contó',
        text: 'Está en el expediente, pero su enlace ya había votado. Cuenta la primera.',
      },
      missing: {
        title: 'Su papeleta NO está en este expediente',
        text: 'Si el código es exacto y es de esta votación, su voto quedó fuera del recuento. Guarde el código y el expediente, y avise a la organización.',
      },
    },
  },
  minutesWords: {
    panel: {
      title: 'Acta',
      why: 'El archivo del acta contiene cada resultado con sus firmas, y ningún nombre salvo los de un sorteo. Cualquiera puede comprobarlo, incluso sin conexión.',
      named: 'La copia legible también nombra a quienes tuvieron asiento.',
      download: 'Descargar el acta',
      readable: 'Descargar una copia legible',
      check: 'Comprobar un acta guardada',
      failed: 'El acta no se guardó',
    },
    span: ({ room, time }) =>
      `Abierta el ${moment(room.openedAt)}, con ${plural(room.members, 'miembro')} en la lista. ${room.isAdjourned ? 'La reunión ha terminado.' : `El ${moment(time)} no había terminado, así que puede haber más puntos.`}`,
    empty: 'No se asignaron asientos.',
    copy: 'Esta copia es para leer y no prueba nada. Los certificados están en el archivo del acta, cuyo nombre termina en .ostraka.',
    passed: 'El acta supera todas las comprobaciones',
    checked: ({ agenda }) => [
      'Los relés registraron esta reunión sin omitir ningún punto.',
      'Todos los que tuvieron asiento estaban en la lista y presentes.',
      `Suficientes asientos firmaron cada resultado (${agenda.filter((item) => item.result).length}), y este dispositivo volvió a contar cada moción.`,
    ],
    limits: 'Un acta no puede mostrar que la presidencia dio los enlaces a las personas correctas.',
    unknown: {
      title: 'El acta es válida, pero ¿es la suya?',
      text: 'De momento solo se prueba a sí misma: cualquiera puede montar relés y crear un acta válida, con cualquier título. Compárela con el enlace que recibió.',
    },
    other: {
      network: {
        title: 'Esta acta es de otra red',
        text: 'No la registraron los relés de su enlace, así que no prueba nada sobre su reunión.',
      },
      poll: {
        title: 'Esta acta es de otra reunión',
        text: 'La registraron los relés de su enlace, pero su enlace nombra otra reunión.',
      },
    },
    origin: {
      ...origin,
      label: 'Su enlace personal o el enlace público',
      poll: 'Identificador de la reunión',
      organiser: 'Identificador de la presidencia',
      inRecord: (name) => `${name} en el acta`,
    },
  },
  registerWords: {
    invited: {
      context: 'Invitación',
      text: 'Este enlace sirve una vez. Con él, este dispositivo crea su clave de voto, que nadie más recibe. Use el dispositivo y el navegador con los que quiera votar.',
      enrol: 'Crear mi clave',
      busy: 'Inscribiendo su clave…',
      failed: 'Su clave aún no está inscrita',
    },
    used: {
      title: 'Esta invitación ya se ha usado',
      text: 'Si fue usted, vote en aquel dispositivo, o abra la copia de su clave que guardó allí. Si no, o si la clave se ha perdido, pida una nueva invitación a la organización.',
      label: 'El enlace de su clave guardada',
      hint: 'Se queda en este dispositivo.',
      open: 'Usar esta clave',
    },
    key: {
      urge: 'Guarde una copia de su clave',
      summary: 'Guardar o trasladar su clave',
      text: 'Su clave solo está en este navegador, que puede olvidarla. Una copia la recupera, o la lleva a otro dispositivo. Quien tenga la copia puede votar en su lugar. Emita cada voto desde un solo dispositivo.',
      download: 'Descargar mi clave',
      show: 'Mostrar un código para mi otro dispositivo',
      code: 'Código QR de su clave',
      file: (title) =>
        `Su clave de voto para «${title}». Abra este enlace para votar, y no se lo enseñe a nadie:`,
    },
    waiting: {
      title: 'Aún no hay nada que votar',
      text: 'Su enlace está listo. Cada votación o moción aparecerá aquí sola.',
    },
    outsider:
      'Usted no estaba en la lista cuando se creó esta votación. Su enlace o su clave pueden ser posteriores, o haberse sustituido. Pregunte a la organización.',
    polls: 'Todas las votaciones',
    stages: {
      scheduled: 'Aún no abierta',
      open: 'Abierta',
      closing: 'En recuento',
      counting: 'En recuento',
      closed: 'Resultado',
      cancelled: 'Anulada',
    },
    proxies: {
      summary: 'Votar también por otra persona',
      label: 'El enlace personal de esa persona',
      hint: 'Solo si le ha delegado su voto. Cada enlace tiene su papeleta, y esa persona no debe votar también con él.',
      add: 'Añadir su voto',
      invalid: 'Ese enlace no se puede añadir',
      foreign: 'No es un enlace de voto de esta lista de miembros.',
      invitation: 'Eso es una invitación. La persona debe crear su clave y darle la copia.',
      twice: 'Este dispositivo ya tiene ese enlace.',
      full: (most) => `Un dispositivo admite como mucho ${most} delegaciones.`,
      whose: 'De quién es el voto',
      own: 'Mi propio voto',
      other: (number) => `Delegación ${number}`,
      remove: (name) => `Quitar ${name}`,
      states: {
        unused: 'sin emitir',
        sending: 'aún sin registrar',
        recorded: 'registrado',
        elsewhere: 'emitido en otro lugar',
        missed: 'no contado',
        outsider: 'fuera de la lista',
      },
    },
    leave: {
      label: 'Olvidar mi enlace en este dispositivo',
      question: '¿Olvidar su enlace?',
      text: 'El enlace público ya no llevará aquí a sus papeletas, y se quitan las delegaciones. Su propio enlace sigue valiendo.',
      keyStays: 'Su clave sigue en este navegador hasta que borre los datos de este sitio.',
      yes: 'Olvidarlo',
    },
    minutes: {
      why: 'Este dispositivo comprueba el expediente de cada votación contada, y los guarda con un acta legible en un archivo zip.',
      download: 'Comprobar y descargar el acta',
      busy: (done, of) => `Comprobando la votación ${done + 1} de ${of}…`,
    },
  },
};

export default messages;
