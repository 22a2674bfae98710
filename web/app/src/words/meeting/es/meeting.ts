import { figure, plural } from '../../../ui/format.ts';
import { seats } from '../../es/terms.ts';
import { agendaWords } from '../agenda.ts';
import type { Messages } from '../load.ts';

export const roomWords: Messages['roomWords'] = {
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
    withdrawn: 'La presidencia lo retiró. No se abrió ninguna papeleta.',
    lapsed: 'No había resultado cuando la presidencia pasó al siguiente punto. Si aún llega, contará.',
    unseated: 'La asignación de asientos no terminó.',
  },
  signed: (signers, count) => `Firmado por ${signers} de ${count} asientos`,
  needed: (needed) => `Un resultado necesita la firma de\u00A0${needed} asientos.`,
  missing: (count) => `Falta la papeleta de ${seats(count)}.`,
  withheld: {
    title: 'Esta votación sigue sellada',
    text: (item) =>
      `El punto ${item} preguntó lo mismo, con uno o dos votantes más o menos. Comparar ambos resultados mostraría qué votaron.`,
  },
  lot: { drawn: 'Por sorteo', rest: 'El resto, en el orden del sorteo' },
  countdown: { name: 'Tiempo restante', after: 'para votar', over: 'Se acabó el tiempo' },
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
      text: (needed, count) =>
        `${needed} de los ${count} asientos deben tener su página abierta y conectada. La presidencia puede pasar lista y dar asiento a quienes respondan.`,
    },
    ready: { title: 'Los asientos están asignados', text: 'La presidencia planteará el siguiente punto.' },
    counting: 'La votación ha cerrado. Los asientos están contando…',
    drawing: 'Los asientos están sorteando…',
    slow: 'Está tardando más de lo normal. Puede haber caído un relé, o haberse ido demasiados asientos. Mantengan abiertas sus páginas.',
    overdue: {
      title: 'Este punto aún no tiene resultado',
      text: (needed, count) =>
        `Todavía puede llegar, y contaría. Hacen falta ${needed} de los ${count} asientos, y relés que funcionen. La presidencia puede repetirlo, o pasar lista y dar asiento a quienes sigan aquí.`,
    },
    ended: { title: 'La reunión ha terminado', text: 'Todos los resultados están en el acta.' },
  },
  presence: {
    name: 'Quién está',
    checkedIn: (present, members) => `${plural(present, 'presente')} de ${figure(members)}`,
    seated: (count, members) => `${count} de ${figure(members)} con asiento`,
    mustStay: (needed) => `Deben quedarse ${needed} para que la reunión siga.`,
    noneToSpare:
      'Solo esos participaron en la última votación. Reasigne los asientos antes de que se vaya alguien más.',
    tooFew: (least, present) =>
      `Son muy pocos: hacen falta al menos ${least} miembros, es decir, ${least - present} más.`,
    called: 'La presidencia está pasando lista. Las páginas abiertas responden solas.',
    answered: (answered, count, needed) =>
      `Respuestas: ${answered} de ${count} asientos, y hacen falta ${needed}.${answered < needed ? ' Si no responden más, habrá que reasignar los asientos.' : ''}`,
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
};
