PRAGMA application_id = 1215261797;
PRAGMA user_version = 1;
CREATE TABLE documents (
    key TEXT PRIMARY KEY, version TEXT NOT NULL, expires_at INTEGER, value BLOB NOT NULL
);
CREATE INDEX documents_by_expiry ON documents (expires_at) WHERE expires_at IS NOT NULL;
CREATE TABLE logs (log TEXT NOT NULL, position INTEGER NOT NULL, value BLOB NOT NULL);
CREATE INDEX logs_in_order ON logs (log, position);
CREATE TABLE listings (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE dues (key TEXT PRIMARY KEY, due_at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX dues_in_order ON dues (due_at);
INSERT INTO documents VALUES
    ('{t}:state', '0123456789abcdef', NULL, CAST('state' AS BLOB)),
    ('{t}:receipt', '0123456789abcdef', 32503680000000, CAST('ok' AS BLOB));
INSERT INTO logs VALUES
    ('{t}:rounds', 1, CAST('first' AS BLOB)),
    ('{t}:rounds', 2, CAST('second' AS BLOB));
INSERT INTO listings VALUES ('t', CAST('open' AS BLOB));
INSERT INTO dues VALUES ('t', 1798000000000);
