-- An audit used to raise the repeats to two by itself, so earlier batches now state the repeats that they ran with.
-- A batch that named a primary outcome learns whether results for its cohorts and models existed at its launch.
UPDATE "Batch" batch SET snapshot = (
  SELECT json_object_agg(key, value) FROM (
    SELECT key, CASE WHEN key <> 'protocol' THEN value ELSE (
      '{"noDebate": false}' || value::jsonb ||
      CASE WHEN json_array_length(value -> 'audit') > 0 AND value ->> 'repeats' = '1' THEN '{"repeats": 2}' ELSE '{}' END::jsonb
    )::json END AS value
    FROM json_each(batch.snapshot)
    UNION ALL
    SELECT 'isPrimaryLate', to_json(EXISTS (
      SELECT FROM "Batch" earlier
      WHERE earlier.position < batch.position
        AND earlier.facets -> 'model' @> (batch.facets -> 'model')
        AND NOT (earlier.spec @> jsonb_build_object('pilot', true, 'primary', batch.spec -> 'primary'))
        AND EXISTS (
          SELECT jsonb_array_elements_text(earlier.facets -> 'cohort')
          INTERSECT SELECT jsonb_array_elements_text(batch.facets -> 'cohort'))
        AND EXISTS (SELECT FROM "Run" WHERE "batchId" = earlier.id AND status = 'done' AND "finishedAt" <= batch."createdAt")))
    WHERE batch.spec ->> 'primary' IS NOT NULL
  ) parts),
  spec = '{"noDebate": false}' || spec
WHERE kind = 'triage';
