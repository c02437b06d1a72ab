"""The SQL that leads from each format of the store to the next."""

from wirelens.models.photos.lessons import EARLIER

TABLES = """
CREATE TABLE items (
    number INTEGER PRIMARY KEY, shelf TEXT NOT NULL, key TEXT NOT NULL, stored REAL NOT NULL,
    hidden_until REAL NOT NULL, json TEXT NOT NULL, UNIQUE (shelf, key));
CREATE INDEX in_order ON items (shelf, number);
CREATE INDEX by_age ON items (stored) WHERE shelf != 'relations';
CREATE VIRTUAL TABLE search USING fts5(marks, words, tokenize = 'porter unicode61');
CREATE TABLE files (
    story TEXT NOT NULL, photo INTEGER NOT NULL, kind TEXT NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (story, photo, kind));
CREATE TRIGGER forget AFTER DELETE ON items BEGIN
    DELETE FROM search WHERE rowid = old.number;
    DELETE FROM files WHERE old.shelf = 'stories' AND story = old.key;
END
"""

WITH_SEVERITY = """
UPDATE search SET marks = marks || ' {medium}'
WHERE rowid IN (SELECT number FROM items WHERE shelf = 'alerts')
"""
"""Format 2 has the same tables. An earlier release would drop editors' work from the JSON."""
HELD_FILE = "held "
"""Before the kind of a file whose story is under embargo."""
WITH_HELD = f"""
UPDATE items SET shelf = 'held' WHERE shelf = 'stories' AND hidden_until > strftime('%s') - 1;
UPDATE files SET kind = '{HELD_FILE}' || kind
WHERE story IN (SELECT key FROM items WHERE shelf = 'held');
DROP TRIGGER forget;
CREATE TRIGGER forget AFTER DELETE ON items BEGIN
    DELETE FROM search WHERE rowid = old.number;
    DELETE FROM files WHERE old.shelf IN ('stories', 'held') AND story = old.key
    AND (kind LIKE '{HELD_FILE}%') = (old.shelf = 'held');
END;
CREATE INDEX by_due ON items (hidden_until) WHERE shelf IN ('held', 'ending')
"""
"""Format 3 keeps a story under embargo apart from its public version."""
WITH_SAVES = f"""
CREATE TABLE saves (
    number INTEGER PRIMARY KEY, story TEXT NOT NULL, id TEXT NOT NULL, stored REAL NOT NULL,
    json TEXT NOT NULL, UNIQUE (story, id));
CREATE TABLE editions (
    number INTEGER PRIMARY KEY, story TEXT NOT NULL, version TEXT NOT NULL, json TEXT NOT NULL,
    thumbnails BLOB NOT NULL, UNIQUE (story, version));
UPDATE items SET json = json_set(json, '$.version', json_extract(json, '$.versions[#-1]'))
WHERE shelf IN ('stories', 'held') AND json_array_length(json, '$.photos');
WITH edited AS (
    SELECT json_remove(key, '$[2]') AS story, json_extract(key, '$[2]') AS photo, stored,
        json_extract(json, '$.final') AS caption,
        json_extract(json, '$.final_alt_text') AS alt_text,
        json_extract(json, '$.reviewed') IS json_extract(json, '$.suggestion.id') AS is_current
    FROM items WHERE shelf = 'photos' AND coalesce(caption, alt_text) NOT NULL ORDER BY stored)
INSERT INTO saves SELECT NULL, story, '{EARLIER}' || photo, stored, json_object(
    'save_id', '{EARLIER}' || photo, 'time', strftime('%Y-%m-%dT%H:%M:%SZ', stored, 'unixepoch'),
    'photo', photo, 'caption', caption, 'alt_text', alt_text, 'was_outdated', NOT is_current,
    'version', (SELECT json_extract(json, '$.version') FROM items
        WHERE shelf IN ('stories', 'held') AND key = story))
FROM edited
"""
"""It also has editors' work as a history, which begins with what each photo's own item held."""
