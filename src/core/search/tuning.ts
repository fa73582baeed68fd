/** The weights of the ranking. One set serves all languages and all kinds of record. */
export const TUNING = {
  // How much a term says about a record (BM25).
  /** A second mention adds less than the first, in a text and among the turns of a sitting. */
  saturation: 1.5,
  /** A longer text holds a word by chance more often, but in chat it also says more, so length costs little. */
  lengthEffect: 0.35,
  /** In words. */
  usualLength: 20,
  /** Above 1, so that one rare word beats several common ones. */
  rarity: 1.1,

  // What each part of a query counts for, where a word of its last line counts 1.
  /** The line before the last: the subject may have just changed. */
  earlierLine: 0.62,
  /** Each line further back. */
  lineDecay: 0.88,
  /** In words and the pairs between them; a longer line's words count for less. */
  usualLine: 30,
  /** A word that the conversation comes back to is more surely its subject. */
  repeat: 0.3,
  /** A Chinese word of one character, which is also a piece of many other words. */
  single: 0.7,
  /** One character of a longer word: 跑步 has something to do with 赛跑. */
  piece: 0.4,
  /** The characters either side of a word boundary, which reward the same wording. */
  bridge: 0.45,
  /** 记得 and "mention" frame a question and are seldom in its answer. */
  framing: 0.3,
  /** 喜欢 and "make" go with any subject. */
  everyday: 0.6,
  /** The commonest words of the language; the rarer a word, the nearer it comes to 1. */
  common: 0.8,
  /** A way to finish the word being typed; below 1, so that the word itself leads. */
  prefix: 0.8,
  /** What belongs to a topic that the query names: the cat, for 宠物. */
  namedTopic: 0.6,
  /** The same for 爱好, which names many topics at once. */
  pastime: 0.3,
  /** What shares a topic with a word of the query: dumplings, for pizza. */
  topic: 0.6,
  /** A speaker's name in the text is mostly the other person's greeting. */
  speakerWord: 0.12,
  /** The words of a date count mainly as a date. */
  dateWord: 0.45,

  // What a turn's word is worth to the turns around it, where its own use counts 1.
  /** To itself, when it only asks about the word. */
  asked: 0.55,
  /** To the next turn, which answers that. */
  answer: 0.85,
  /** To the next turn, when some other question ends this one. */
  reply: 0.7,
  /** To the next two turns: a reaction, and the speaker going on. */
  next: 0.45,
  /** To the turn before, which it reacts to. */
  previous: 0.4,
  /** To the second turn before and the third and fourth after: a subject lingers longer than it is foreshadowed. */
  distant: 0.27,
  /** The share of a turn's score that depends on how well its whole sitting matches. */
  sitting: 0.5,

  // Dates.
  /** What being from the time asked about adds to a score, as a multiple of it. */
  date: 2,
  /** What it is worth with no word in common, as a share of the rarest word. */
  dateBase: 0.13,
  /** A date without a year most likely means the latest. */
  otherYear: 0.9,
  /** A later record that looks back, with 昨天 or "last week". */
  afterDate: 0.7,
  /** 今天 in 今天想吃芒果 is about the wish, and not about what to recall. */
  passingDate: 0.15,

  // Multipliers for what a record is.
  /** A memory was thought worth keeping, and has no neighbours to gain from. */
  distilled: 1.5,
  /** People open a conversation with their news. */
  opener: 1.25,
  /** A turn that follows a question states something. */
  answers: 1.2,
  /** So does one in which the speaker talks of themselves. */
  firstPerson: 1.1,
  /** Said by the one person whom the query names. */
  speaker: 2,
  /** Said by the first of several named, or by whom 我说过 or "you said" points at. */
  likelySpeaker: 1.2,
  /** It holds a time, and the query asks when. */
  tellsWhen: 1.4,

  // The closer look at the best matches.
  /** It holds the query word for word. */
  phrase: 2,
  /** Per rare word shared with a best match, as a share of that match's score. */
  feedback: 0.1,
  /** What sharing an entity with a best match adds, as a share of that match's score. */
  entity: 0.4,
  /** When the past is asked about, a successor follows the memory that matched. */
  successor: 0.9,
  /** The most that clarity and importance add: enough to break a tie and no more. */
  tie: 0.02,

  // What is volunteered. A rare word is 1 of evidence, and a word such as 门口 or "window" about half.
  /** One uncommon word is enough, or two common ones. */
  bar: 0.75,
  /** The share of that which the smallest store asks for, since there is little in it to match by chance. */
  smallStore: 0.33,
  /** The evidence in a sentence or two. Past it, the bar grows with the square root of what a message says. */
  usualEvidence: 4,
  /** Sharing 今天 or "file" is next to no evidence. */
  everydayEvidence: 0.15,
  /** A lone character may be a piece of some other word. */
  singleEvidence: 0.6,
  /** So it says less about whether a query has a subject, too. */
  singleTelling: 0.35,
  /** Two words in the same order, which is how a name that the dictionary lacks shows. */
  bridgeEvidence: 0.3,
  /** A cue or a tag was chosen to bring its record to mind, so it counts for more than a word of the text. */
  cueEvidence: 1.25,
  /** Old messages are many and mostly idle, so they need more. */
  turnEvidence: 0.8,
  /** What scores under this share of the best is not worth its tokens. */
  noteShare: 0.25,

  // Meaning, in cosines between a message and a memory.
  /** What holding enough of the message's words is worth. */
  wordsToLikeness: 0.4,
  /** Below this, a memory isn't worth its tokens even in a note that goes anyway. */
  leastLikeness: 0.2,
  /** Meaning alone starts a note only from here: idle talk, too, is rather like some memory. */
  likenessBar: 0.65,
}
