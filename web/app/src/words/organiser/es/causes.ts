import type { NumberSetting, TextField } from '../../../reasons.ts';
import { decimal, figure } from '../../../ui/format.ts';
import type { CauseWords } from '../causes.ts';
import { mailerCauses } from './mailer-causes.ts';
import { officialCauses } from './official-causes.ts';
import { weightCauses, weightFault } from './weight-faults.ts';

const FIELDS: Record<TextField, string> = {
  title: 'El título',
  description: 'La descripción',
  convener: 'El nombre de quien convoca',
  prompt: 'El enunciado',
  option: 'Una opción',
  statement: 'Una presentación',
  contact: 'El contacto',
  note: 'Su mensaje',
  name: 'Su nombre',
  official: 'El nombre de un interventor',
};
const SETTINGS: Record<NumberSetting, string> = {
  seats: 'El número de ganadores',
  max: 'El máximo de opciones',
  min: 'El mínimo de opciones',
  top: 'La puntuación máxima',
  maxBytes: 'La longitud máxima de la respuesta',
};

const at = (question: number | undefined): string => (question ? `Pregunta ${question}. ` : '');

export const causeWords: CauseWords = {
  codes: {
    'not-admitted':
      'Su enlace de organización no está admitido, o ya no lo está. Diríjase al operador de este sitio.',
    timeout: 'La orden se envió. Puede haber surtido efecto, o hacerlo todavía.',
    cancelled: 'La votación fue anulada.',
    'too-late': 'La votación ya ha cerrado.',
    unreachable: 'No llegó ninguna respuesta. Compruebe su conexión e inténtelo de nuevo.',
    busy: 'El servidor no lo acepta por ahora. Inténtelo más tarde.',
    stale: 'Los relés se han detenido, o el reloj de este dispositivo va mal.',
  },
  reasons: {
    ...mailerCauses,
    ...officialCauses,
    'not-a-name': ({ text }) => `«${text}» no es un nombre.`,
    headings: ({ text }) => `«${text}» son los encabezados.`,
    'above-headings': ({ text, line }) => `«${text}» está encima de los encabezados de la línea ${line}.`,
    totals: ({ text }) => `«${text}» parece una fila de totales.`,
    'nobody-in-row': ({ text }) => `«${text}» no tiene nombre ni dirección.`,
    nobody: () => 'No hay nombre ni dirección.',
    'bad-address': ({ text }) => `«${text}» no es una única dirección de correo válida.`,
    'no-address': ({ text }) => `«${text}» no tiene dirección, así que su enlace no se puede enviar.`,
    ...weightCauses,
    weight: ({ fault }) => weightFault(fault),
    'long-name': ({ most }) => `Un nombre tiene como mucho ${most} caracteres.`,
    'control-character': () => 'El nombre contiene un carácter de control invisible.',
    'same-person': ({ text, line }) => `«${text}» es la persona de la línea ${line}.`,
    'listed-twice': ({ text, line }) =>
      `«${text}» está también en la línea ${line}. Si son dos personas, deles nombres distintos.`,
    'shared-address': ({ text, line, holder, name }) =>
      `«${text}» está también en la línea ${line}. ¿Son «${holder}» y «${name}» una sola persona, o dos que comparten buzón?`,
    'open-quote': ({ line }) => `En la línea ${line} se abren comillas que no se cierran.`,
    'old-workbook': () =>
      'Es un archivo de Excel antiguo o protegido con contraseña. Guárdelo como .xlsx o CSV, sin contraseña.',
    'broken-workbook': () => 'No es un libro de Excel completo. Guárdelo como .xlsx o CSV.',
    'not-text': () => 'No es un archivo de texto. Guárdelo como texto sin formato.',
    'list-problems': () =>
      'Algunas filas de la lista tienen problemas. Corríjalas, o marque «Seguir tal como se muestra».',
    'may-be-weights': ({ column }) =>
      `Puede que la columna ${column} de la lista dé a los miembros distinto número de votos. Indique bajo la lista si es así.`,
    'decimal-mark': () => 'Indique bajo la lista qué separador decimal llevan sus pesos.',
    'round-weights': () =>
      'Estos pesos son demasiado finos o demasiado grandes para contarlos. Redondéelos o corrija la lista.',
    'weights-lost': () =>
      'Los votos iban a contar por peso, y la lista ya no tiene pesos. Elija su columna o siga sin pesos.',
    'needs-weight': () => 'Indique el peso como un número mayor que 0, como 2,5 o 1000.',
    'weight-unit': ({ unit }) => `Aquí un peso debe ser múltiplo de ${decimal(unit)}.`,
    'weighted-kind': ({ question }) =>
      `Pregunta ${question}: una ordenación o STAR no puede tener pesos, porque el peso de una papeleta abierta podría delatar a quien la emitió.`,
    'heavy-newcomer': () =>
      'No se añadió a nadie: un miembro de peso superior a la media necesita el acuerdo de los interventores. Ya se les ha pedido. Repita esto cuando lo hayan dado.',
    'empty-list': () => 'No hay nadie en esta lista.',
    'roll-size': ({ most, least, size }) =>
      `La lista debe tener de ${least} a ${figure(most)} personas, no ${figure(size)}.`,
    'member-already': ({ text }) => `«${text}» ya está en la lista.`,
    'nameless-sharer': ({ text }) =>
      `«${text}» ya está en la lista. Dos personas que comparten buzón necesitan un nombre cada una.`,
    'address-taken': ({ holder, name, address }) =>
      `«${address}» ya está en la lista, como «${holder}». Si «${name}» es otra persona, indique que comparten buzón.`,
    'change-under-way': () => 'Hay otro cambio en curso. Espere a que termine.',
    'changed-elsewhere': () => 'La lista se cambió en otra pestaña. Recargue esta página.',
    'list-gone': () => 'Este navegador ya no tiene la lista ni sus enlaces.',
    'strike-limit': ({ most }) =>
      `Esta votación permite descartar como mucho ${figure(most)} papeletas, y ya se ha llegado a ese límite. El enlace antiguo sigue valiendo.`,
    'too-few-enrolled': ({ least }) => `Una votación necesita ${least} miembros ya inscritos.`,
    'empty-text': ({ question, field }) => `${at(question)}${FIELDS[field]} está sin rellenar.`,
    'long-text': ({ most, question, field }) =>
      `${at(question)}${FIELDS[field]} pasa de ${figure(most)} caracteres.`,
    'option-count': ({ most, least, question }) =>
      `${at(question)}Indique de ${least} a ${most} opciones, una en cada línea.`,
    'option-twice': ({ text, question }) =>
      `${at(question)}«${text}» aparece dos veces. Cambie o quite una de las dos.`,
    setting: ({ question, setting }) =>
      `${at(question)}${SETTINGS[setting]} debe ser un número entero pequeño.`,
    'setting-range': ({ most, question, setting }) =>
      `${at(question)}${SETTINGS[setting]} debe estar entre 1 y ${figure(most)}.`,
    grades: ({ question, most, chars }) =>
      `${at(question)}Indique de 2 a ${most} calificaciones distintas, una por línea, de ${chars} caracteres como máximo.`,
    'stray-statement': ({ question }) =>
      `${at(question)}Una presentación no tiene candidatura. Indique de quién es, o bórrela.`,
    share: ({ question }) =>
      `${at(question)}Indique la mayoría como fracción, como 3/4, o como porcentaje, como 60 %.`,
    'share-range': ({ question }) => `${at(question)}La mayoría debe ser mayor que 0 y poder alcanzarse.`,
    headcount: () => 'Indique el número de personas con un número entero.',
    minimum: () => 'Indique el mínimo de papeletas con un número entero, a partir de 1.',
    'high-minimum': ({ voters }) =>
      `El mínimo de papeletas supera el número de votantes (${figure(voters)}).`,
    quorum: () => 'Un cuórum es un número de papeletas, como 25, o una proporción, como 12,5 %.',
    'high-quorum': ({ voters }) => `Ese cuórum no se puede alcanzar con ${figure(voters)} votantes.`,
    'no-time': ({ event }) =>
      `Indique la fecha y la hora de ${event === 'opens' ? 'apertura' : 'cierre'} de la votación.`,
    deadline: ({ days }) =>
      `El cierre debe ser futuro, posterior a la apertura y dentro de un plazo de ${days} días.`,
    'past-time': () => 'Ese momento ya ha pasado.',
    extension: ({ days }) =>
      `El nuevo cierre debe ser posterior al actual y estar dentro de un plazo de ${days} días.`,
    'fixed-roll': () => 'Esta votación sigue reglas anteriores, y su lista es fija.',
    'own-keys': () =>
      'Los miembros crean sus propias claves, así que el cambio vale a partir de la próxima votación.',
    'many-additions': ({ most }) =>
      `Mientras haya una votación abierta, un cambio añade como mucho ${figure(most)} personas.`,
    'many-extensions': ({ most }) => `Una votación puede prorrogarse como mucho ${figure(most)} veces.`,
    'earlier-rules': () =>
      'Las reglas de esta red han cambiado desde que se preparó. Prepare de nuevo la votación.',
    'plan-lapsed': () => 'El plazo venció antes de que se publicara la votación.',
    'voting-closed': () => 'La votación ya ha cerrado.',
    expired: () =>
      'La orden caducó antes de que los relés la registraran, y no tiene efecto. Vuelva a darla.',
    'stopped-sending': () =>
      'Los relés no la han registrado, y esta página ha dejado de enviarla. Vuelva a dar la orden si aún la quiere.',
    'motion-lapsed': () =>
      'El tiempo para votar se agotó antes de que los relés aceptaran la moción. Vuelva a plantearla.',
    overtaken: () => 'Otra orden de la presidencia llegó antes, quizá desde otra página.',
    'too-few-present': ({ least }) =>
      `Una votación secreta necesita ${least} miembros que hayan registrado su asistencia.`,
    'unfit-devices': ({ least, most }) =>
      `Los dispositivos de los miembros solo hacen el recuento con entre ${least} y ${most} personas, cada una con un solo voto de igual peso.`,
    'many-hands': ({ most }) => `Son más votos que los presentes o representados (${figure(most)}).`,
    unconnected: () => 'No están conectados todos los dispositivos de los presentes.',
    'short-passphrase': ({ least }) =>
      `Una frase secreta tiene al menos ${least} caracteres. Cuatro palabras sin relación sirven bien.`,
    'wrong-passphrase': () => 'La frase secreta es incorrecta, o el archivo está dañado.',
    'not-a-backup': () => 'No es una copia de seguridad de una organización.',
    'newer-backup': () => 'Esta copia es de una versión más reciente de Ostraka.',
    diverged: ({ title }) =>
      `Los miembros de «${title}» se cambiaron tanto aquí como en esta copia. Siga con la lista de aquí, o restaure la copia en otro navegador.`,
    'few-entrants': () => 'Un sorteo necesita al menos 2 nombres, uno en cada línea.',
    'entrant-twice': ({ text, line, first }) =>
      `Línea ${line}: «${text}» está también en la línea ${first}. Distinga los dos, o numere las participaciones de una misma persona.`,
    'long-entrant': ({ line, most }) =>
      `Línea ${line}: un nombre tiene como mucho ${most} caracteres. Ponga un nombre en cada línea.`,
    winners: ({ most }) =>
      `El número de ganadores debe estar entre 1 y ${figure(most)}, el número de nombres.`,
    'early-round': ({ least }) =>
      `Esa ronda llega demasiado pronto. Elija la ronda ${least} o una posterior.`,
    'late-draw': ({ days }) => `Un sorteo debe celebrarse en un plazo de ${days} días.`,
    'not-a-draw': () => 'No es el enlace de un sorteo.',
    'no-contact': () => 'Indique un contacto, para que los miembros sepan a quién preguntar.',
    'no-letter': () => 'Indique primero el contacto y el idioma del correo.',
    'one-address': () => 'Indique una sola dirección, como nombre@example.org.',
    'no-mailbox': ({ codes }) => `La dirección no existe o está cerrada (${codes}).`,
    'mail-deferred': ({ codes }) => `El servidor de correo lo ha rechazado por ahora (${codes}).`,
    'mail-given-up': ({ days, codes }) => `El servidor de correo lo rechazó durante ${days} días (${codes}).`,
    'mail-in-doubt': ({ times }) =>
      `El servidor de correo no lo confirmó en ${times} ocasiones. Puede que haya llegado.`,
    'mail-too-late': () => 'La votación terminó antes de que el correo pudiera salir.',
    'address-quota': ({ most }) =>
      `Una dirección recibe como mucho ${most} correos al día de una misma organización.`,
    'daily-quota': ({ most }) =>
      `El servicio de correo envía ${most} correos al día por organización, y sigue tras la medianoche UTC.`,
    'server-unusable': ({ codes }) => `El servidor de correo no se puede usar (${codes}).`,
    'server-full': ({ codes }) => `El servidor de correo no acepta más correos por ahora (${codes}).`,
    'server-refusing': ({ codes, times }) =>
      `El servidor de correo rechazó ${times} correos seguidos (${codes}).`,
  },
};
