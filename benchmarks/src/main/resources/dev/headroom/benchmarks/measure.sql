SET memory_limit = '2GB';
SET temp_directory = '$out/spill';
SET preserve_insertion_order = false;

CREATE TABLE log AS
SELECT * FROM read_csv('$input', header = true, types = {'job_id': 'VARCHAR', 'pool': 'VARCHAR'});

COPY (
  SELECT 'jobs' AS trace, pool, job_id, NULL::VARCHAR AS "user", NULL::VARCHAR AS status, 'ran' AS outcome,
    gpus * 1000 AS milli_gpus, submit_time * 1000 AS submit_ms, start_time * 1000 AS start_ms,
    end_time * 1000 AS end_ms, (end_time - start_time) * 1000 AS run_ms,
    gpus * (end_time - start_time) * 1000000 AS milli_gpu_ms, NULL::BIGINT AS time_limit_ms
  FROM log
) TO '$out/jobs.parquet';

COPY (
  SELECT 'jobs' AS trace, pool, job_id, start_time * 1000 AS start_ms, end_time * 1000 AS end_ms,
    gpus * 1000 AS milli_gpus
  FROM log
) TO '$out/allocations.parquet';

CREATE TABLE sizes AS
SELECT pool, gpus, count(*) AS jobs, sum(end_time - start_time) AS run_s FROM log GROUP BY ALL;

CREATE TABLE stretches AS
WITH events AS (
  SELECT pool, start_time AS time, 1 AS jobs, gpus FROM log
  UNION ALL
  SELECT pool, end_time, -1, -gpus FROM log
), instants AS (
  SELECT pool, time, sum(jobs)::BIGINT AS jobs, sum(gpus)::BIGINT AS gpus FROM events GROUP BY ALL
)
SELECT pool, time, lead(time) OVER walk - time AS seconds,
  (sum(jobs) OVER walk)::BIGINT AS jobs, (sum(gpus) OVER walk)::BIGINT AS gpus
FROM instants
WINDOW walk AS (PARTITION BY pool ORDER BY time ROWS UNBOUNDED PRECEDING);

CREATE TABLE pools AS
WITH walked AS (
  SELECT pool, min(time) AS first_start, max(time) AS last_end,
    sum(jobs * seconds) / sum(seconds) FILTER (jobs > 0) AS mean_concurrency,
    sum(gpus * seconds) / sum(seconds) FILTER (jobs > 0) AS mean_gpus,
    max(jobs) AS peak_concurrency, max(gpus) AS peak_gpus, sum(gpus * seconds) / 3600 AS gpu_hours
  FROM stretches GROUP BY pool
), levels AS (
  SELECT pool, gpus, sum(sum(seconds)) OVER (PARTITION BY pool ORDER BY gpus) AS at_or_under,
    sum(sum(seconds)) OVER (PARTITION BY pool) AS total
  FROM stretches GROUP BY pool, gpus
), percentiles AS (
  SELECT pool, min(gpus) AS p99_gpus FROM levels WHERE 100 * at_or_under >= 99 * total GROUP BY pool
), counted AS (
  SELECT pool, sum(jobs) AS jobs, max(gpus) AS max_job_gpus,
    sum(jobs) FILTER (4 * gpus >= peak_gpus) AS jobs_over_quarter,
    sum(jobs) FILTER (2 * gpus >= peak_gpus) AS jobs_over_half,
    sum(jobs) FILTER (gpus >= peak_gpus) AS jobs_whole_pool
  FROM sizes JOIN walked USING (pool) GROUP BY pool
)
SELECT * FROM walked JOIN percentiles USING (pool) JOIN counted USING (pool);

COPY pools TO '$out/pools.parquet';
COPY sizes TO '$out/sizes.parquet';

COPY (
  SELECT pool, (time - first_start) * 240 // (last_end - first_start + 1) AS stretch,
    sum(gpus * seconds) / sum(seconds) AS mean_gpus, max(gpus) AS peak_gpus, max(stretches.jobs) AS peak_jobs
  FROM stretches JOIN pools USING (pool) GROUP BY ALL
) TO '$out/timeline.parquet';

COPY (
  SELECT pool, sum(jobs) AS jobs, sum(gpus * jobs) / sum(jobs) AS mean_gpus, max(gpus) AS max_gpus,
    sum(jobs) FILTER (gpus = 1) / sum(jobs) AS one_gpu_share
  FROM sizes GROUP BY ROLLUP (pool)
) TO '$out/demand.parquet';

COPY (
  SELECT pool, gpus,
    sum(jobs) OVER tail / sum(jobs) OVER (PARTITION BY pool) AS job_share,
    sum(gpus * run_s) OVER tail / sum(gpus * run_s) OVER (PARTITION BY pool) AS gpu_time_share
  FROM sizes
  WINDOW tail AS (PARTITION BY pool ORDER BY gpus DESC)
) TO '$out/tails.parquet';
