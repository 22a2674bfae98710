import type { Messages } from '../load.ts';

const noAnswer = {
  title: 'Los relés no responden bien',
  text: 'Los relés, los servidores de las votaciones, reuniones y sorteos, están ocupados, o su respuesta no superó las comprobaciones de esta página.',
};

export const problemWords: Messages['problemWords'] = {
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
};
