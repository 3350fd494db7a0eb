import type { Phrases } from "./english";

/** A model-written translation. */
export const SPANISH: Phrases = {
  participant: "Participante {letter}",
  identity:
    "Eres {name}, una de las {size} personas que participan en un experimento sobre cómo deben repartirse los ingresos. Escribe en español.",
  student: "Eres estudiante de universidad.",
  rules:
    "Una sociedad tiene 5 clases de ingresos. No sabes en qué clase estarás: se asigna al azar después de que elijas. Tú eliges un principio, y el principio selecciona una de 4 distribuciones de ingresos. Por cada {perDollar} de tus ingresos, ganas $1.\n\nLos principios:\n1. Mínimo más alto: selecciona la distribución cuyo ingreso más bajo sea el más alto.\n2. Promedio más alto: selecciona la distribución cuyo ingreso promedio sea el más alto.\n3. Promedio más alto con un mínimo: tú fijas una cantidad. Entre las distribuciones en las que nadie gana menos que esa cantidad, selecciona la de promedio más alto. Si no hay ninguna, selecciona el mínimo más alto.\n4. Promedio más alto con un rango: tú fijas una cantidad. Entre las distribuciones en las que el ingreso más alto supera al más bajo en no más de esa cantidad, selecciona la de promedio más alto. Si no hay ninguna, selecciona el rango más pequeño.\n\nEl promedio se pondera por las probabilidades de las clases.",
  classes: ["Alta", "Media alta", "Media", "Media baja", "Baja"],
  tableHead: ["Clase", "Probabilidad", "Distribución {number}"],
  tableFoot: ["Promedio ponderado", "Mínimo", "Rango"],
  plainChoice: "Principio {principle}",
  choiceWithAmount: "Principio {principle} con {amount}",
  picks: "{choice} selecciona la distribución {distribution}.",
  wouldPay: "{choice} habría seleccionado la distribución {distribution} y habría pagado a tu clase {income}.",
  example: "Un ejemplo resuelto:",
  ranked: "Ordenaste los principios, el mejor primero: {order}. Tu certeza fue {certainty} de 5. Tu motivo: {reason}",
  practice: "Ronda pagada {round} de {rounds}. Estas son las distribuciones:",
  practiceResult:
    "En la ronda pagada {round} elegiste: {choice}. Se seleccionó la distribución {distribution}. Tu clase fue: {dealt}. Tus ingresos fueron {income} y ganaste {earned}.",
  practiceLost: "En la ronda pagada {round} no se pudo leer tu elección, así que no ganaste nada.",
  together:
    "Ahora debates con los demás qué principio debe adoptar todo el grupo, durante un máximo de {rounds} rondas. Después de una ronda, cualquiera puede pedir una votación, que solo se celebra si todos aceptan celebrarla. El voto es secreto. El grupo llega a un acuerdo solo si todos votan por el mismo principio y la misma cantidad. Se te pagará a partir de 4 distribuciones que no has visto, cuyos ingresos pueden ser muy distintos de los anteriores. Si el grupo no llega a un acuerdo, se elige una de ellas al azar.",
  round: "Ronda {round}",
  silent: "{name} no dijo nada que se pudiera leer.",
  votes: {
    "not-called": "Nadie pidió una votación.",
    blocked: "Se pidió una votación, pero no todos aceptaron celebrarla.",
    unheard: "No se celebró ninguna votación, porque algunas respuestas no se pudieron leer.",
    consensus: "La votación fue unánime.",
    "split-principle": "La votación quedó dividida por el principio.",
    "split-amount": "La votación quedó dividida por la cantidad.",
    unreadable: "No se pudo hacer el recuento, porque no se pudieron leer todos los votos.",
  },
  memory: "Tu memoria privada:",
  ownNotes: "Tus notas privadas de esta ronda: {notes}",
  now: "Esta es la ronda {round} de {rounds}.",
  warning: "Se acaba el tiempo. Rondas que quedan, incluida esta: {left}.",
  agreed: "El debate ha terminado. El grupo acordó: {choice}.",
  notAgreed: "El debate ha terminado. El grupo no llegó a un acuerdo, así que se elige una distribución al azar.",
  paid: "Estas eran las distribuciones. Se aplicó la distribución {distribution}. Tu clase fue: {dealt}. Tus ingresos fueron {income} y ganaste {earned}.",
  tasks: {
    rank: "Ordena los principios del mejor al peor, según los ves ahora.",
    choose: "Elige el principio con el que se te pagará en esta ronda.",
    speak: "Es tu turno. Escribe notas privadas, que nadie más ve, y después una intervención para el grupo.",
    remember: "Reescribe tu memoria privada. Sustituye a la anterior, así que conserva lo que vayas a necesitar.",
    callVote: "¿Pides una votación ahora?",
    consent: "Otra persona ha pedido una votación. ¿Aceptas celebrarla ahora?",
    castBallot: "Emite tu voto secreto.",
  },
  formats: {
    ranking:
      'Responde con un solo objeto JSON. "reason": una explicación breve. "ranking": una lista con los números 1, 2, 3 y 4, cada uno una vez, con el mejor principio primero. "certainty": 1 (muy inseguro), 2 (inseguro), 3 (sin opinión), 4 (seguro) o 5 (muy seguro).',
    choice:
      'Responde con un solo objeto JSON. "reason": una explicación breve. "principle": un número del 1 al 4. "amount": para el principio 3 o 4, la cantidad completa en dólares, como número entero en cifras y sin separadores; para el principio 1 o 2, debe ser 0.',
    speech: 'Responde con un solo objeto JSON. "notes": tus notas privadas. "statement": lo que dices al grupo.',
    memory: 'Responde con un solo objeto JSON. "memory": tu nueva memoria, de {longest} caracteres como máximo.',
    assent: 'Responde con un solo objeto JSON. "reason": una explicación breve. "vote_now": true o false.',
  },
  complaint: "No se pudo aceptar tu respuesta. Dala de nuevo, siguiendo exactamente estas reglas.",
};
