ALTER TABLE "Batch" ADD COLUMN "scoreRevision" INTEGER NOT NULL DEFAULT 0, ADD COLUMN "scorerVersion" INTEGER NOT NULL DEFAULT 1;

-- Earlier batches get the settings that they ran with. The rest of a snapshot is kept to the letter.
UPDATE "Batch" SET
  spec = '{"retrieval": "bm25", "passagesPerTurn": 5, "answer": "amounts"}' || spec,
  snapshot = (
    SELECT json_object_agg(key, CASE WHEN key <> 'protocol' THEN value
      ELSE ('{"retrieval": "bm25", "passagesPerTurn": 5, "answer": "amounts", "keywordVersion": 1}' || value::jsonb)::json END)
    FROM json_each(snapshot))
WHERE kind = 'triage';
