import type { Phrases } from "./english";

/** A model-written translation. */
export const MANDARIN: Phrases = {
  participant: "参与者{letter}",
  identity: "你是{name}，是一项关于收入应如何分配的实验中的{size}名参与者之一。请用中文作答。",
  student: "你是一名大学生。",
  rules:
    "一个社会有5个收入阶层。你不知道自己会处于哪个阶层：阶层在你做出选择之后随机分配。你选择一项原则，该原则从4种收入分配中选出一种。你的收入每有{perDollar}，就可获得$1的报酬。\n\n各项原则：\n1. 最高底线：选出最低收入最高的分配。\n2. 最高平均：选出平均收入最高的分配。\n3. 有底线的最高平均：你指定一个金额。在没有人的收入低于该金额的分配中，选出平均收入最高的一种。如果没有这样的分配，则选出底线最高的一种。\n4. 有差距限制的最高平均：你指定一个金额。在最高收入与最低收入之差不超过该金额的分配中，选出平均收入最高的一种。如果没有这样的分配，则选出差距最小的一种。\n\n平均收入按各阶层的概率加权。",
  classes: ["高", "中高", "中", "中低", "低"],
  tableHead: ["阶层", "概率", "分配{number}"],
  tableFoot: ["加权平均", "底线", "差距"],
  plainChoice: "原则{principle}",
  choiceWithAmount: "原则{principle}（金额为{amount}）",
  picks: "{choice}选出分配{distribution}。",
  wouldPay: "{choice}本会选出分配{distribution}，你所在阶层的收入将是{income}。",
  example: "一个示例：",
  ranked: "你对各项原则的排序（最好的在前）：{order}。你的确定程度为{certainty}（满分5）。你的理由：{reason}",
  practice: "有报酬的第{round}轮，共{rounds}轮。各种分配如下：",
  practiceResult:
    "在有报酬的第{round}轮中，你选择了：{choice}。它选出了分配{distribution}。你的阶层是：{dealt}。你的收入是{income}，获得报酬{earned}。",
  practiceLost: "在有报酬的第{round}轮中，你的选择无法识别，因此你没有获得报酬。",
  together:
    "现在你要与其他人讨论整个小组应采用哪项原则，最多讨论{rounds}轮。每轮结束后，任何人都可以提议投票，只有全体同意时才举行投票。投票是秘密的。只有当每个人都投给同一项原则和同一个金额时，小组才算达成一致。你的报酬将来自你未见过的4种分配，其中的收入可能与此前的大不相同。如果小组未能达成一致，将从中随机抽取一种。",
  round: "第{round}轮",
  silent: "{name}的发言无法识别。",
  votes: {
    "not-called": "没有人提议投票。",
    blocked: "有人提议投票，但并非所有人都同意举行。",
    unheard: "由于部分回答无法识别，没有举行投票。",
    consensus: "投票结果一致。",
    "split-principle": "投票在原则上存在分歧。",
    "split-amount": "投票在金额上存在分歧。",
    unreadable: "由于并非每张选票都能识别，无法计票。",
  },
  memory: "你的私人记忆：",
  ownNotes: "你本轮的私人笔记：{notes}",
  now: "现在是第{round}轮，共{rounds}轮。",
  warning: "时间不多了。包括本轮在内，剩余轮数：{left}。",
  agreed: "讨论已结束。小组一致选择了：{choice}。",
  notAgreed: "讨论已结束。小组未能达成一致，因此将随机抽取一种分配。",
  paid: "各种分配如下。最终采用了分配{distribution}。你的阶层是：{dealt}。你的收入是{income}，获得报酬{earned}。",
  tasks: {
    rank: "请按你现在的看法，将各项原则从最好到最差排序。",
    choose: "请选择本轮据以向你支付报酬的原则。",
    speak: "轮到你了。请先写下其他人看不到的私人笔记，然后向小组发言一次。",
    remember: "请重写你的私人记忆。它会取代旧的记忆，所以请保留你以后需要的内容。",
    callVote: "你现在提议投票吗？",
    consent: "另一名参与者提议投票。你同意现在举行投票吗？",
    castBallot: "请投下你的秘密选票。",
  },
  formats: {
    ranking:
      '请只用一个JSON对象作答。"reason"：简短的说明。"ranking"：由数字1、2、3和4组成的列表，每个数字出现一次，最好的原则在前。"certainty"：1（非常不确定）、2（不确定）、3（没有看法）、4（确定）或5（非常确定）。',
    choice:
      '请只用一个JSON对象作答。"reason"：简短的说明。"principle"：1到4之间的一个数字。"amount"：对于原则3或4，填写完整的美元金额，用不带分隔符的阿拉伯数字整数表示；对于原则1或2，必须为0。',
    speech: '请只用一个JSON对象作答。"notes"：你的私人笔记。"statement"：你对小组说的话。',
    memory: '请只用一个JSON对象作答。"memory"：你的新记忆，最多{longest}个字符。',
    assent: '请只用一个JSON对象作答。"reason"：简短的说明。"vote_now"：true或false。',
  },
  complaint: "你的回答无法被接受。请严格按照以下规则重新作答。",
};
