import { moment, plural } from '../../ui/format.ts';
import type { Messages } from '../load.ts';

const origin = {
  label: 'Su enlace de voto o el enlace de resultados',
  hint: 'Se queda en este dispositivo.',
  compare: 'Comparar',
  invalid: 'Ese enlace no se puede comparar',
  network: 'Identificador de la red',
  poll: 'Identificador de la votación',
  register: 'Identificador de la lista de miembros',
  organiser: 'Identificador de la organización',
  same: (name: string): string => `${name}, igual que en su enlace`,
  inRecord: (name: string): string => `${name} en el expediente`,
  inLink: (name: string): string => `${name} en su enlace`,
};

export const recordWords: Messages['recordWords'] = {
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
    what: 'El expediente de una votación muestra cada paso, del censo al resultado. El acta de una reunión contiene lo mismo para cada punto. Esta página comprueba ambos y vuelve a contar.',
    where:
      'Descárguelo bajo el resultado. El archivo se queda en este dispositivo, y la comprobación funciona sin conexión.',
    choose: 'Elegir un expediente o un acta',
    another: 'Elegir otro archivo',
    drop: 'o suelte aquí el archivo',
    unchecked: {
      title: 'Este archivo no se comprobó',
      text: 'Eso no dice nada en su contra. Esta página comprueba un archivo cuyo nombre termina en .ostraka, o el zip que guardó «Descargar el acta».',
    },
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
  closed: (closedAt, planned, byOfficials) =>
    closedAt < planned
      ? `${byOfficials ? 'Los interventores cerraron' : 'La organización cerró'} la votación antes de tiempo, el ${moment(closedAt)}. Debía cerrar el ${moment(planned)}.`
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
            'Las papeletas se abrieron bien, y se volvieron a contar.',
          ]),
    ],
    how: 'Cómo se comprobó',
    technical: (count, shuffles) =>
      `La comprobación abarcó las claves de la red, el sello del bloque, las órdenes firmadas de la organización, la declaración de cierre de los relés, la ronda de la baliza para los sorteos y cada clave del censo${count === 0 ? '' : `; la firma de anillo y la prueba de cifrado de cada papeleta; ${plural(shuffles, 'prueba')} de mezcla; y las pruebas de descifrado`}.`,
    limits: 'Un expediente no puede mostrar que la organización dio los enlaces a las personas correctas.',
  },
  unfinished: 'No se pudo terminar',
  failed: {
    title: 'Este archivo no supera la comprobación',
    step: (step) => `Paso fallido: ${step}`,
    advice:
      'El archivo está dañado o alterado, o el recuento es falso. Descárguelo otra vez. Si vuelve a fallar, no se fíe del resultado y avise a la organización.',
    formatAdvice:
      'Elija el expediente o el acta que descargó, sin cambios. Su nombre termina en .ostraka o .zip.',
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
};

export const minutesWords: Messages['minutesWords'] = {
  panel: {
    title: 'Acta',
    download: 'Descargar el acta',
    readable: 'Descargar una copia legible',
    check: 'Comprobar un acta guardada',
    failed: 'El acta no se guardó',
    waiting: 'Esperando el recuento, para que su resultado conste en el acta…',
  },
  incomplete: {
    title: 'Esta acta está incompleta',
    text: (titles) =>
      `Cuando se guardó aún no había resultado de ${titles}. Guárdela de nuevo cuando lo haya.`,
    quoted: (title) => `«${title}»`,
  },
  zip: {
    passed: 'Todos los expedientes de esta acta superan las comprobaciones',
    limits: (records) =>
      `Este zip contiene ${plural(records, 'expediente')} de una misma lista de miembros, con un nuevo recuento abajo. No puede mostrar que no hubo otra votación. Su copia legible no se comprueba, así que compárela con estos resultados.`,
    other: {
      title: 'Esta acta es de otra lista de miembros',
      text: 'Los relés de su enlace hicieron sus expedientes, pero ninguno es de lo que nombra su enlace.',
    },
  },
  passed: 'El acta supera todas las comprobaciones',
  basis: {
    proofs: 'Contado de nuevo a partir de sus papeletas y pruebas.',
    signatures:
      'A esta acta le faltan papeletas o pruebas, así que el resultado se apoya solo en la palabra de los dispositivos de los miembros.',
  },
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
};
