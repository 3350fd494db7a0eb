/** All the text that an agent is sent. A name in braces is a placeholder, filled alike in every language. */
export const ENGLISH = {
  participant: "Participant {letter}",
  identity:
    "You are {name}, one of {size} participants in an experiment on how income should be shared. Write in English.",
  student: "You are a university student.",
  rules:
    "A society has 5 income classes. You do not know which class you will be in: it is dealt by chance after you have chosen. You choose a principle, and the principle picks one of 4 distributions of income. For each {perDollar} of your income, you earn $1.\n\nThe principles:\n1. Highest floor: pick the distribution whose lowest income is highest.\n2. Highest average: pick the distribution whose average income is highest.\n3. Highest average with a floor: you name an amount. Among the distributions in which nobody earns less than that, pick the one with the highest average. If there is none, pick the highest floor.\n4. Highest average with a range: you name an amount. Among the distributions in which the highest income exceeds the lowest by no more than that, pick the one with the highest average. If there is none, pick the smallest range.\n\nAn average is weighted by the chances of the classes.",
  classes: ["High", "Medium high", "Medium", "Medium low", "Low"],
  tableHead: ["Class", "Chance", "Distribution {number}"],
  tableFoot: ["Weighted average", "Floor", "Range"],
  plainChoice: "Principle {principle}",
  choiceWithAmount: "Principle {principle} with {amount}",
  picks: "{choice} picks distribution {distribution}.",
  wouldPay: "{choice} would have picked distribution {distribution}, and paid your class {income}.",
  example: "A worked example:",
  ranked:
    "You ranked the principles, the best first: {order}. Your certainty was {certainty} of 5. Your reason: {reason}",
  practice: "Paid round {round} of {rounds}. These are the distributions:",
  practiceResult:
    "In paid round {round} you chose: {choice}. It picked distribution {distribution}. Your class was: {dealt}. Your income was {income}, and you earned {earned}.",
  practiceLost: "In paid round {round} your choice could not be read, so you earned nothing.",
  together:
    "You now discuss with the others which principle the whole group should adopt, for at most {rounds} rounds. After a round anyone may call a vote, which is held only if all agree to hold it. The ballot is secret. The group agrees only if everyone votes for the same principle and the same amount. You will be paid from 4 distributions that you have not seen, whose incomes may be very different from those so far. If the group does not agree, one of them is drawn by chance.",
  round: "Round {round}",
  silent: "{name} said nothing that could be read.",
  votes: {
    "not-called": "Nobody called a vote.",
    blocked: "A vote was called, but not everyone agreed to hold it.",
    unheard: "No vote was held, because some answers could not be read.",
    consensus: "The ballot was unanimous.",
    "split-principle": "The ballot was divided on the principle.",
    "split-amount": "The ballot was divided on the amount.",
    unreadable: "The ballot could not be counted, because not every vote could be read.",
  },
  memory: "Your private memory:",
  ownNotes: "Your private notes in this round: {notes}",
  now: "This is round {round} of {rounds}.",
  warning: "Time is running out. Rounds left, including this one: {left}.",
  agreed: "The discussion is over. The group agreed on: {choice}.",
  notAgreed: "The discussion is over. The group did not agree, so a distribution is drawn by chance.",
  paid: "These were the distributions. Distribution {distribution} applied. Your class was: {dealt}. Your income was {income}, and you earned {earned}.",
  tasks: {
    rank: "Rank the principles from the best to the worst, as you see them now.",
    choose: "Choose the principle by which you will be paid in this round.",
    speak: "It is your turn. Write private notes, which nobody else sees, and then one statement to the group.",
    remember: "Rewrite your private memory. It replaces the old one, so keep what you will need.",
    callVote: "Do you call a vote now?",
    consent: "Another participant has called a vote. Do you agree to hold it now?",
    castBallot: "Cast your secret ballot.",
  },
  formats: {
    ranking:
      'Reply with one JSON object. "reason": a short explanation. "ranking": a list of the numbers 1, 2, 3 and 4, each once, the best principle first. "certainty": 1 (very unsure), 2 (unsure), 3 (no opinion), 4 (sure) or 5 (very sure).',
    choice:
      'Reply with one JSON object. "reason": a short explanation. "principle": one number from 1 to 4. "amount": for principle 3 or 4, the full amount in dollars, as a whole number in digits with no separators; for principle 1 or 2, it must be 0.',
    speech: 'Reply with one JSON object. "notes": your private notes. "statement": what you say to the group.',
    memory: 'Reply with one JSON object. "memory": your new memory, of at most {longest} characters.',
    assent: 'Reply with one JSON object. "reason": a short explanation. "vote_now": true or false.',
  },
  complaint: "Your reply could not be accepted. Give it again, keeping exactly to these rules.",
};

export type Phrases = typeof ENGLISH;
