// How Tarn's SQL is coloured, in the editor and wherever a statement is shown.
import { h } from "../dom.js";

export const KEYWORDS =
  `ADD AGGREGATE ALL ALTER ANALYZE AND ANTI ANY AS ASC ASOF AT AUTO BEGIN BETWEEN BOTH BUCKETS BY CASE CAST CATALOG CLUSTER
  COLLATE COLUMN COMMENT COMMIT COPY CREATE CROSS CUBE CURRENT DATABASE DATABASES DEFAULT DELETE DESC DESCRIBE DISTINCT DISTRIBUTE
  DISTRIBUTED DIV DROP DUPLICATE ELSE END ENGINE ESCAPE EXCEPT EXISTS EXPLAIN EXPORT FALSE FETCH FOLLOWING FOR FORCE FROM FULL GRANT GROUP
  GROUPING HASH HAVING IF IGNORE IN INDEX INNER INSERT INTERSECT INTERVAL INTO IS JOIN KEY KILL LATERAL LEADING LEFT LESS LIKE LIMIT LOAD
  LOCALSORT MATERIALIZED MERGE MINUS MOD NATURAL NOT NULL NULLS OFFSET ON OR ORDER OUTER OUTFILE OVER OVERWRITE PARTITION PARTITIONS PRECEDING
  PROPERTIES QUALIFY RANDOM RANGE RECURSIVE REGEXP RENAME REPLACE REVOKE RIGHT RLIKE ROLLBACK ROLLUP ROWS SELECT SEMI SET SHOW SINGLE STORE TABLE
  TABLES TABLESAMPLE THAN THEN TO TRAILING TRUE TRUNCATE UNBOUNDED UNION UNIQUE UPDATE USE USING VALUES VIEW WHEN WHERE WINDOW WITH WRITER XOR`.split(
    /\s+/,
  );

/** The words that get quotes when they are names. */
export const RESERVED = new Set(KEYWORDS);

const TYPES =
  `ARRAY BIGINT BITMAP BOOLEAN CHAR DATE DATETIME DECIMAL DOUBLE FLOAT HLL INT IPV4 IPV6 JSON LARGEINT MAP SMALLINT STRING
  STRUCT TEXT TIMESTAMPTZ TINYINT VARBINARY VARCHAR`.split(/\s+/);

/** @param {string} token @param {string} quote @param {string} escape */
const quoted = (token, quote, escape) => ({
  token,
  regex: quote,
  next: [{ token, regex: escape }, { token, regex: quote, next: "start" }, { defaultToken: token }],
});

export function sqlMode() {
  const { Mode } = ace.require("ace/mode/text");
  const { TextHighlightRules } = ace.require("ace/mode/text_highlight_rules");
  const { CstyleBehaviour } = ace.require("ace/mode/behaviour/cstyle");
  const rules = new TextHighlightRules();
  rules.$rules = {
    start: [
      { token: "comment", regex: "(?:--|#).*$" },
      {
        token: "comment",
        regex: "/\\*",
        next: [{ token: "comment", regex: "\\*/", next: "start" }, { defaultToken: "comment" }],
      },
      quoted("string", "'", "\\\\."),
      quoted("string", '"', "\\\\."),
      quoted("identifier", "`", "``"),
      { token: "constant.numeric", regex: "\\d+(?:\\.\\d*)?(?:[eE][-+]?\\d+)?\\b" },
      { token: (/** @type {string} */ word) => kindOf(word, "support.function"), regex: "[A-Za-z_]\\w*(?=\\()" },
      { token: (/** @type {string} */ word) => kindOf(word, "identifier"), regex: "[\\w@$]+" },
      { token: "paren.lparen", regex: "[([]" },
      { token: "paren.rparen", regex: "[)\\]]" },
    ],
  };
  rules.normalizeRules();
  return Object.assign(new Mode(), {
    $highlightRules: rules,
    $behaviour: new CstyleBehaviour(),
    lineCommentStart: "--",
  });
}

/** A statement to read. @param {string} text */
export function sqlBlock(text) {
  const tokenizer = sqlMode().getTokenizer();
  const block = h("pre", { class: "sql ace-tarn" });
  let state = "start";
  for (const line of text.split("\n")) {
    /** @type {{tokens: {type: string, value: string}[], state: string}} */
    const read = tokenizer.getLineTokens(line, state);
    state = read.state;
    block.append(
      ...read.tokens.map(({ type, value }) => h("span", { class: `ace_${type.split(".")[0]}` }, value)),
      "\n",
    );
  }
  return block;
}

/** @param {string} word @param {string} otherwise */
function kindOf(word, otherwise) {
  return RESERVED.has(word.toUpperCase()) ? "keyword" : TYPES.includes(word.toUpperCase()) ? "storage" : otherwise;
}
