-- All sites, all time.
SELECT count(*), min(event_time), max(event_time) FROM events;
SELECT count(DISTINCT user_id) FROM events;
SELECT event_type, count(*), sum(revenue) FROM events GROUP BY 1 ORDER BY 1;
SELECT CAST(event_time AS DATE), count(*), sum(bytes_sent) FROM events GROUP BY 1 ORDER BY 1;
SELECT country, device, count(*), avg(load_ms) FROM events GROUP BY 1, 2 ORDER BY 1, 2;
SELECT url, count(*) FROM events GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20;
SELECT search_phrase, count(*) FROM events WHERE search_phrase <> '' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20;
SELECT count(*) FROM events WHERE url LIKE '%coffee%' AND status = 200;
SELECT user_id, sum(revenue) FROM events WHERE event_type = 'purchase' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;
SELECT campaign, count(*), sum(revenue) FROM events WHERE campaign IS NOT NULL GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 20;

-- All sites, a recent period.
SELECT site_id, count(*), count(DISTINCT user_id) FROM events WHERE event_time >= '2025-06-01' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20;
SELECT date_trunc('hour', event_time), count(*), max(load_ms) FROM events WHERE event_time >= '2025-06-24' GROUP BY 1 ORDER BY 1;
SELECT status, count(*) FROM events WHERE event_time >= '2025-06-30' GROUP BY 1 ORDER BY 1;
SELECT browser, browser_version, os, count(*) FROM events WHERE event_time >= '2025-04-01' GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2, 3 LIMIT 25;
SELECT url, count(*), avg(load_ms) FROM events WHERE event_time >= '2025-06-01' AND status >= 500 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20;
SELECT event_time, site_id, url, load_ms FROM events WHERE status = 503 ORDER BY event_time DESC, site_id, url, load_ms LIMIT 50;
SELECT city, sum(CASE WHEN is_new THEN 1 ELSE 0 END), count(*) FROM events WHERE country = 'DE' AND event_time >= '2025-05-01' GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 20;
SELECT hour(event_time), device, avg(seconds_on_page) FROM events WHERE event_time >= '2025-05-01' AND event_time < '2025-06-01' GROUP BY 1, 2 ORDER BY 1, 2;

-- One site's own pages, from the largest to small ones.
SELECT CAST(event_time AS DATE), count(*), count(DISTINCT user_id) FROM events WHERE site_id = 1 GROUP BY 1 ORDER BY 1;
SELECT title, count(*), avg(seconds_on_page) FROM events WHERE site_id = 2 AND event_type = 'view' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20;
SELECT referrer, count(DISTINCT session_id) FROM events WHERE site_id = 3 AND referrer IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20;
SELECT country, locale, count(*), sum(revenue) FROM events WHERE site_id = 12 AND event_time >= '2025-04-01' GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 20;
SELECT screen_width, count(*), avg(bytes_sent) FROM events WHERE site_id = 150 GROUP BY 1 ORDER BY 1;
SELECT url, count(*) FROM events WHERE site_id = 900 AND event_time >= '2025-06-01' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;
SELECT site_id, month(event_time), sum(revenue) FROM events WHERE site_id IN (5, 40, 300) GROUP BY 1, 2 ORDER BY 1, 2;

-- Sessions, funnels and retention.
SELECT pages, count(*) FROM (
    SELECT session_id, sum(CASE WHEN event_type = 'view' THEN 1 ELSE 0 END) AS pages FROM events WHERE event_time >= '2025-06-01' GROUP BY 1
) AS visits GROUP BY 1 ORDER BY 1;
SELECT count(*), sum(carted), sum(carted * bought) FROM (
    SELECT user_id, max(CASE WHEN event_type = 'cart' THEN 1 ELSE 0 END) AS carted,
        max(CASE WHEN event_type = 'purchase' THEN 1 ELSE 0 END) AS bought
    FROM events WHERE site_id = 4 GROUP BY 1
) AS people;
SELECT count(DISTINCT user_id) FROM events WHERE event_time >= '2025-06-01'
    AND user_id IN (SELECT user_id FROM events WHERE event_type = 'signup' AND event_time < '2025-02-01');
SELECT * FROM (
    SELECT country, browser, count(*) AS events, rank() OVER (PARTITION BY country ORDER BY count(*) DESC) AS place
    FROM events WHERE device = 'desktop' GROUP BY 1, 2
) AS ranked WHERE place <= 3 ORDER BY 1, 4, 2;
SELECT day, revenue, sum(revenue) OVER (ORDER BY day ROWS BETWEEN 6 PRECEDING AND CURRENT ROW) FROM (
    SELECT CAST(event_time AS DATE) AS day, sum(revenue) AS revenue FROM events GROUP BY 1
) AS days ORDER BY 1;
