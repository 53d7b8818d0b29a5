-- DuckDB's SQL for total() events over the first half of 2025. Every value follows from the row's number.
CREATE MACRO draw(seed, salt) AS (hash(seed * 64 + salt) % 1000000007) / 1000000007;

-- A rank from 1 to most, whose chance falls with its size, as in Zipf's law.
CREATE MACRO ranked(seed, salt, most) AS CAST(floor(pow(most + 1, draw(seed, salt))) AS BIGINT);
CREATE MACRO pick(seed, salt, choices) AS choices[ranked(seed, salt, len(choices))];
CREATE MACRO word(number) AS ['garden', 'winter', 'coffee', 'travel', 'guitar', 'laptop', 'recipe', 'soccer', 'camera',
    'museum', 'bicycle', 'history', 'kitchen', 'weather', 'fitness', 'puzzle', 'harbour'][number % 17 + 1];

-- Four events make a session, and its user fixes the place and the device.
CREATE VIEW made AS
WITH drawn AS (
    SELECT n, n // 4 AS visit, ranked(n // 4, 1, 2000) AS site, ranked(n, 2, 500) AS page,
        CAST(floor(pow(draw(n // 4, 3), 2) * total() / 10) AS BIGINT) AS person,
        pick(n, 4, ['view', 'scroll', 'click', 'search', 'cart', 'signup', 'purchase']) AS kind
    FROM range(total()) AS numbers(n)
)
SELECT CAST(site AS INT) AS site_id,
    TIMESTAMP '2025-01-01' + to_seconds(n * (181 * 86400) // total()) AS event_time,
    CAST(hash(person) >> 1 AS BIGINT) AS user_id,
    CAST(hash(-visit - 1) >> 1 AS BIGINT) AS session_id,
    kind AS event_type,
    concat('https://site', site, '.example/', word(page), '/', word(page // 17), '-', page,
        CASE WHEN draw(n, 5) < 0.1 THEN concat('?ref=', hash(n) % 1000000) END) AS url,
    concat('All about ', word(page), ' and ', word(page // 17), ', part ', page) AS title,
    CASE WHEN draw(visit, 6) < 0.6 THEN concat('https://', word(ranked(visit, 7, 300)), ranked(visit, 7, 300),
        '.example/', ranked(visit, 8, 1000)) END AS referrer,
    CASE WHEN kind = 'search' THEN concat(word(ranked(n, 9, 17)), ' ', word(ranked(n, 10, 17)), ' ', ranked(n, 11, 2000))
        ELSE '' END AS search_phrase,
    CASE WHEN draw(visit, 12) < 0.15 THEN concat(word(ranked(visit, 13, 200)), '-sale-', ranked(visit, 13, 200)) END AS campaign,
    pick(person, 14, ['US', 'IN', 'BR', 'DE', 'GB', 'FR', 'JP', 'ID', 'MX', 'CA', 'ES', 'IT', 'PL', 'NL', 'SE', 'AU', 'KR',
        'TR', 'NG', 'AR']) AS country,
    concat(word(ranked(person, 15, 5000)), 'ton ', ranked(person, 15, 5000)) AS city,
    pick(person, 16, ['en-US', 'en-GB', 'pt-BR', 'de-DE', 'fr-FR', 'ja-JP', 'es-MX', 'es-ES', 'it-IT']) AS locale,
    pick(person, 17, ['Chrome', 'Safari', 'Edge', 'Firefox', 'Samsung Internet', 'Opera']) AS browser,
    CAST(141 - ranked(person, 18, 40) AS SMALLINT) AS browser_version,
    pick(person, 19, ['Android', 'Windows', 'iOS', 'macOS', 'Linux']) AS os,
    pick(person, 20, ['phone', 'desktop', 'tablet']) AS device,
    CAST(pick(person, 21, [390, 1920, 412, 1366, 1536, 768, 2560]) AS SMALLINT) AS screen_width,
    draw(visit, 22) < 0.3 AS is_new,
    CAST(CASE WHEN draw(n, 23) < 0.96 THEN 200 ELSE pick(n, 24, [404, 301, 500, 403, 503]) END AS SMALLINT) AS status,
    CAST(40 + ranked(n, 25, 8000) AS INT) AS load_ms,
    CAST(ranked(n, 26, 900) - 1 AS INT) AS seconds_on_page,
    2000 + ranked(n, 27, 4000000) AS bytes_sent,
    CAST(CASE WHEN kind = 'purchase' THEN (100 + ranked(n, 28, 50000)) / 100 END AS DECIMAL(12,2)) AS revenue
FROM drawn;
