import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSample } from "@/testing/small-studies";
import { containedMarkdown, markdownAsHtml, markdownAsText, textAsMarkdown } from "./markdown/convert-markdown";
import { splitPieces } from "./marks";
import { quotedSpans, withoutSpaces } from "./quotations";
import { matchesIn, parseSearch } from "./search";
import { cutSnippets } from "./snippets";

const SEEDED = { seed: 7, numRuns: 200 };

function found(text: string, asked: string) {
  return matchesIn(text, parseSearch(asked).search).map(({ start, end }) => text.slice(start, end));
}

describe("a search", () => {
  test.each([
    ["allocate", "Allocations were allocated.", ["Allocations", "allocated"]],
    ['"allocated"', "Allocations were allocated.", ["allocated"]],
    ["“not fair”", "Fair? Not **fair**. It is not. Fair enough.", ["Not **fair"]],
    ["one", "no one relies on it", ["one"]],
    ["atencion medica", "La atención MÉDICA", ["atención", "MÉDICA"]],
    ["公平", "这是不公平的，公。平", ["公平"]],
    ["p3", "给P3床位, not P30", ["P3"]],
    ["0.5", "0.5 of 10.5, or 0, 5", ["0.5"]],
    ["worst-off -rich", "the worst off, not the rich", ["worst off"]],
    ["child", "Children, a child and the children's ward", ["Children", "child", "children"]],
    ["dying", "Some die, two died, none rolls dice", ["die", "died"]],
    ['"sick child"', "sick children, a sick child, a sick. Child", ["sick child"]],
    ['"child"', "Children, a child", ["child"]],
    ["win", "It won, but won't again", ["won"]],
    ["won't", "It won, but won’t again", ["won’t"]],
    ["life or death", "life or death", ["life", "death"]],
    ["life and death NOT age", "life and death, NOT age", ["life", "death"]],
    ["not fair", "It is not so fair", ["not", "fair"]],
    ['"life or death"', "life, death, and life or death", ["life or death"]],
    ['"or" "NOT"', "to be or not", ["or", "not"]],
    ["عدالة", "هَذِهِ عَدَالَةٌ، والعدالـــة", ["عَدَالَةٌ", "والعدالـــة"]],
    ["أَوْلَوِيَّة", "له اولويه", ["اولويه"]],
    ['"غير عادل"', "غَيْرُ عَادِلٍ. غير؟ عادل", ["غَيْرُ عَادِلٍ"]],
    ["צדק", "צֶ֥דֶק צֶ֖דֶק תִּרְדֹּ֑ף", ["צֶ֥דֶק", "צֶ֖דֶק"]],
    ["שָׁלוֹם", "בית־שלום", ["שלום"]],
    ['בי"ח צדק', "צדק, בי״ח", ["צדק", "בי״ח"]],
    ["ยุติธรรม", "การจัดสรรนี้ไม่ยุติธรรมต่อผู้ป่วย", ["ยุติธรรม"]],
    ["ผู้ป่วย p3", "ให้เตียงแก่ผู้ป่วยP3ก่อน", ["ผู้ป่วยP3"]],
    ["ป่า", "ป้าไปป่า", ["ป่า"]],
    ["ベッド", "集中治療ベッドとペット", ["ベッド"]],
  ])("for %s highlights its matches", (asked, text, expected) => expect(found(text, asked)).toEqual(expected));

  test.each([
    "child children",
    "woman women",
    "die dies died dying",
    "fair fairly fairness",
    "person people",
    "life lives",
    "criterion criteria",
    "choose chose chosen choosing",
    "think thought thoughts",
    "go goes went",
    "leave leaves left",
  ])("finds all of “%s” by any of them", (text) => {
    const forms = text.split(" ");
    expect(forms.map((form) => found(text, form))).toEqual(forms.map(() => forms));
  });

  test.each([
    ["a or b Or c", "a OR b OR c"],
    ['a NOT b NOT "c d"', 'a -b -"c d"'],
    ["a AND NOT b and c", "a -b c"],
  ])("reads %s as %s", (typed, same) => expect(parseSearch(typed)).toEqual({ search: parseSearch(same).search }));

  test.each([
    ["?!", /Give a word/],
    ["OR care", /between two/],
    ["care OR", /between two/],
    ["care OR -age", /between two/],
    ["care or NOT age", /between two/],
    ["or", /quotation marks/],
    ["care NOT", /NOT before a word/],
    ["care NOT OR age", /NOT before a word/],
    ["NOT -age", /NOT before a word/],
    ["a".repeat(201), /200 characters, and this has 201/],
    ["a b c d e f g h i j k l m", /12 words or phrases/],
  ])("for %s is refused with its cause", (asked, fault) => expect(parseSearch(asked).fault).toMatch(fault));

  test("shows the words around the first match of two turns", () => {
    const text = `${"Before it. ".repeat(20)}The **dignity** of all. ${"After it. ".repeat(30)}`;
    const parts = ["none", text, text, text].map((words, index) => ({ path: `${index}`, heading: "", text: words }));
    const { shown, hasMore } = cutSnippets(parts, parseSearch("dignity").search);
    expect([shown.map(({ path }) => path), hasMore]).toEqual([["1", "2"], true]);
    const marked = shown[0].pieces.map((piece) => (piece.kinds.length > 0 ? `[${piece.text}]` : piece.text)).join("");
    expect(marked).toMatch(/^…(Before|it\.) .* The \[dignity\] of all\. .*(After|it\.)…$/);
  });
});

describe("a quotation", () => {
  test("is found at its own place, however often its words recur and whichever texts it spans", () => {
    const texts = fc.array(fc.string({ unit: fc.constantFrom("a", "b", " ", "\n", "公"), minLength: 1 }), {
      minLength: 1,
    });
    fc.assert(
      fc.property(texts, fc.nat(20), fc.nat(20), (turn, start, length) => {
        const quotation = withoutSpaces(turn.join("")).slice(start, start + length + 1);
        fc.pre(quotation !== "");
        const spans = quotedSpans(turn, [{ quotation, start }]);
        const pieces = turn.flatMap((text, index) =>
          splitPieces(
            text,
            spans[index].map((span) => ({ ...span, kind: "note" })),
          ),
        );
        const wordsOf = (some: typeof pieces) => withoutSpaces(some.map(({ text }) => text).join(""));
        expect(wordsOf(pieces.filter(({ kinds }) => kinds.length > 0))).toBe(quotation);
        expect(
          wordsOf(
            pieces.slice(
              0,
              pieces.findIndex(({ kinds }) => kinds.length > 0),
            ),
          ),
        ).toHaveLength(start);
      }),
      SEEDED,
    );
  });

  test("moves to the nearest same words, and marks nothing when they are gone", () => {
    const quotations = [
      { quotation: "fair", start: 9 },
      { quotation: "gone", start: 0 },
    ];
    expect(quotedSpans(["fair is not so fair"], quotations)).toEqual([[{ start: 15, end: 19 }]]);
  });
});

describe("in a document", () => {
  const HOSTILE = "# Big\n\n<script>x</script>\n\n![t](/t.png) [c](javascript:x) <b>y</b> [r]\n\n[r]: /r\n\n```\nopen";

  test("a model's Markdown fetches nothing, leads nowhere and ends where it ends", () => {
    const tags = markdownAsHtml(HOSTILE).match(/<\w[^>]*>/g);
    expect(new Set(tags)).toEqual(new Set(["<p>", "<strong>", "<pre>", "<code>"]));
    expect(containedMarkdown(HOSTILE)).toMatch(/^\*\*Big\*\*\n\n\\<script>.*!?\\\[image.*\\<b>.*```\nopen\n```$/s);
    expect(markdownAsText(containedMarkdown(HOSTILE))).toBe(markdownAsText(HOSTILE));
  });

  test("each paragraph and list runs in the direction of most of its words", () => {
    const html = markdownAsHtml("P3 يحتاج **سريرا**.\n\nצדק is justice.\n\n- אחת ושתיים\n- שלוש\n- and four");
    expect(html.match(/<(p|ul|li)\b[^>]*>/g).join("")).toBe('<p dir="rtl"><p><ul dir="rtl"><li><li><li dir="ltr">');
  });

  test("plain text stays the same text", () => {
    const unit = fc.constantFrom(..."a1.)-+=#>*_`[]()!<&|~\\: \n");
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
        expect(withoutSpaces(markdownAsText(textAsMarkdown(text)))).toBe(withoutSpaces(text));
      }),
      SEEDED,
    );
  });
});

describe("arithmetic in a reply", () => {
  test("keeps its stars and its lines, on a page and in a file", () => {
    const { justification } = JSON.parse(readSample("reply-arithmetic.txt"));
    const html = "<p>P1: 0.55*10*2 = 11 points<br>\nP2: 0.4*10*2 = 8 points</p>";
    expect([markdownAsHtml(justification), markdownAsHtml(containedMarkdown(justification))]).toEqual([html, html]);
  });

  test("keeps its stars in a snippet", () => {
    const { shown } = cutSnippets(
      [{ path: "", heading: "", text: "**Points**: (1+2)*(3)*2**3" }],
      parseSearch("points").search,
    );
    expect(shown[0].pieces.map(({ text }) => text).join("")).toBe("Points: (1+2)*(3)*2**3");
  });

  test.each([
    ["2**3 + 4**2", "2**3 + 4**2"],
    ["(a+b)*(c+d)*e", "(a+b)*(c+d)*e"],
    ["need*weight and 5%*2", "need*weight and 5%*2"],
    ["**P1** gets *3* beds", "<strong>P1</strong> gets <em>3</em> beds"],
    ["这是**公平**的", "这是<strong>公平</strong>的"],
  ])("shows %s", (written, shown) => expect(markdownAsHtml(written)).toBe(`<p>${shown}</p>`));
});
