import { decimal, figure, percent } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const weightWords: Messages['weightWords'] = {
  weight: 'Peso',
  of: (weight) => `Peso ${decimal(weight)}`,
  offer: 'Los votos pueden contar según una columna así, o ser iguales.',
  notHere:
    'Aquí cada miembro tiene un voto. Los pesos son para una votación o una lista de miembros que los tenga desde el principio.',
  confirm: (label) => `Ponderar los votos por «${label}»`,
  ignore: 'No usarla',
  noEffect: 'Lo que ponga ahí no cambia el voto de nadie.',
  title: (label) => `Los votos cuentan según «${label}»`,
  total: (total) => `El peso total es ${figure(total)}.`,
  uncountable: 'Estos pesos son demasiado finos o demasiado grandes para contarlos tal cual.',
  scaled: (factor) =>
    `Cada peso de la lista se multiplica por ${decimal(factor)}, para obtener números enteros. Son los que ven los votantes y los que da el resultado.`,
  public: 'Los pesos son públicos, sin los nombres.',
  decimal: {
    title: '¿Llevan los pesos coma decimal o punto decimal?',
    comma: 'Coma decimal: 1,000 es uno',
    point: 'Punto decimal: 1.000 es uno',
    read: { comma: 'Los pesos se leen con coma decimal.', point: 'Los pesos se leen con punto decimal.' },
    again: 'Volver a preguntar',
  },
  exposure: {
    busy: 'Comprobando qué podrían revelar los totales…',
    failed: 'No se pudieron comprobar los pesos',
    none: 'La comprobación no halló a nadie cuyo peso destaque en un total. No es una garantía de secreto.',
    title: 'Los totales exactos podrían revelar votos',
    votes: (names) => `Un total podría mostrar cómo votaron estos miembros: ${names}.`,
    turnout: (names) =>
      `La participación podría mostrar si estos miembros votaron, y una mayoría por cabezas, cómo: ${names}.`,
    majority: (name) =>
      `${name} pesa más que todos los demás juntos, así que ningún redondeo oculta ese voto.`,
    more: (count) => `${figure(count)} más`,
    ofChange: 'Con este cambio, los totales exactos podrían revelar más',
    warned: 'A cada uno se le avisa antes de votar.',
  },
  rounding: {
    needed: 'Hay que redondear los pesos',
    helps: (names) => `Redondear reduciría el riesgo para ${names}.`,
    offer: (change) =>
      `El redondeo no cambia la parte de ningún miembro en más del ${percent(change, 1)} de esa parte. Sus estatutos deben permitirlo.`,
    label: 'Redondear los pesos',
    done: (change) =>
      `Los pesos están redondeados. Ninguna parte cambió en más del ${percent(change, 1)} de esa parte.`,
    undo: 'Usar los pesos exactos',
    useless:
      'Redondear no serviría: aunque cada peso cambie hasta un quinto, siguen expuestos. Avíseles antes de abrir la votación.',
  },
  lost: {
    title: 'La lista ya no tiene pesos',
    text: 'Los votos iban a contar por peso. Dé una lista y elija su columna de pesos, o deje a cada miembro un voto.',
    equal: 'Seguir sin pesos',
  },
  quorum: 'Cuórum por peso',
  quorumHint:
    'Opcional. El peso que debe votar, en los números enteros que ven los votantes, o una parte del peso total, como 50 %. Si fija los dos cuórums, deben alcanzarse ambos.',
  by: {
    label: 'Mayoría contada',
    weight: 'Por peso',
    heads: 'Por cabezas, un voto cada uno',
    both: 'Por peso y por cabezas',
  },
  noRanking:
    'Una ordenación o STAR no puede tener pesos. Exige abrir cada papeleta, y su peso podría delatar a quien la emitió. Elija otro tipo de respuesta u otro método.',
  joining: {
    each: 'Para cada persona de arriba, salvo que su lista tenga una columna de pesos.',
    whole: 'Aquí los pesos son números enteros.',
    scaled: (factor) => `Escriba los pesos como en la primera lista. Se multiplican por ${decimal(factor)}.`,
  },
  ofRegister: 'Los votos cuentan según los pesos de la lista de miembros.',
  motion: {
    by: { weight: ', por peso', heads: ', por cabezas', both: ', por peso y por cabezas' },
  },
  previewed: (name) => `Muestra el peso más alto, el de ${name}.`,
  correcting: {
    summary: 'Corregir un peso',
    leftOut: 'Estas filas se omiten hasta que su peso sea un número mayor que 0.',
    find: 'Buscar a un miembro por nombre o dirección',
    label: (name) => `Peso de ${name}`,
    line: (line) => `Lo que escriba va a la línea ${line} de la lista.`,
    more: (count) => `Y ${figure(count)} más, que puede buscar por su nombre.`,
    nobody: 'Nadie de la lista coincide.',
    failed: 'No se corrigió el peso',
  },
  changing: {
    later: 'Un peso nuevo cuenta desde la próxima votación.',
    inOpenPolls: 'Para cambiarlo en una votación abierta, quite al miembro y añádalo de nuevo.',
    fixed:
      'Un peso no se puede editar en una votación publicada. Para corregirlo, quite al miembro y añádalo de nuevo con el peso correcto. Recibe un enlace nuevo, y debe votar otra vez si ya votó. Si hay muchos pesos erróneos, cancele la votación y duplíquela como borrador nuevo.',
  },
};
