-- Earlier queues have no heartbeat, and pg-boss cannot change a queue's policy. Workers refill them from the runs table.
DO $$ BEGIN
  IF to_regclass('pgboss.queue') IS NOT NULL THEN
    PERFORM pgboss.delete_queue(name) FROM pgboss.queue WHERE starts_with(name, 'batch/');
  END IF;
END $$;
