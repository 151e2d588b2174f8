-- The class's title is its teacher's token.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('3');
CREATE TABLE answers (
	id INTEGER NOT NULL, 
	code TEXT NOT NULL, 
	game TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	pupil INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	correct BOOLEAN NOT NULL, 
	misconception TEXT, 
	position TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(code, pupil) REFERENCES pupils (code, number) ON DELETE CASCADE
);
INSERT INTO "answers" VALUES(1,'WR67M692','binary','OR',1,1.79821522411457419398e+09,0,'addition','eNpFjbEKgDAMRH8lZM5w548IrqWDbqKodJEi_rtpMzg9HneXJJou6zGXqva8lgbTcQIBcQDsIDRbioDaG2CPSASa-QqBMJ-ZUiBtrvdZNvdrn6v8L9rB_AFpzx97x');
INSERT INTO "answers" VALUES(2,'WR67M692','binary','OR',1,1.79821522421735310558e+09,0,'addition','eNqLNtRRSsrMSyyqVNKprtWJNtJR8g8yNDAwVPAPMoBRhgZKsTrRYAkgE6QCKAaWAqqEUBCeIYQHlgNKgdQaKhgogLQrlecXZQP5BTmJlQpwK8AGxgIAagUffAx');
INSERT INTO "answers" VALUES(3,'WR67M692','binary','OR',1,1.79821522423654341698e+09,0,'addition','eNo9jbEKgEAMQ3-lZO7Q-COC63HDuYmicosc4r_bq-D0EpK0iYp52Utt0PvRNCjGyYyUDvtAQ9bkAV0jGq4kEA3yczHzyAI-U1BM-hzXUVf351aa_C_iYH4BafsffAx');
INSERT INTO "answers" VALUES(4,'WR67M692','binary','AND',1,1.79821522426507902142e+09,0,'addition','eNqLNtRRSsrMSyyqVNKprtWJNtJRcvRzMTAwNFTwDzIA0mDK0EApVicaLGMIZOsogQXBcoYGBhAKwjOE8MByQCmQWkMFAwWQfqXy_KJsIL8gJ7FSAWYJzMhYAOMlIEQx');
CREATE TABLE classes (
	code TEXT NOT NULL, 
	teacher_hash TEXT NOT NULL, 
	projector_hash TEXT NOT NULL, 
	title TEXT NOT NULL, 
	language TEXT NOT NULL, 
	shuffle TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	activities INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	joined INTEGER NOT NULL, 
	locked BOOLEAN NOT NULL, 
	paused BOOLEAN NOT NULL, 
	typed_names BOOLEAN NOT NULL, 
	shows_names BOOLEAN NOT NULL, 
	shows_ranking BOOLEAN NOT NULL, 
	lesson_began_at DOUBLE NOT NULL, 
	activity_began_at DOUBLE NOT NULL, 
	taught_at DOUBLE NOT NULL, 
	activity JSON NOT NULL, 
	lesson TEXT, 
	step INTEGER, 
	projected JSON, 
	PRIMARY KEY (code)
);
INSERT INTO "classes" VALUES('WR67M692','bba9e8366a276ba076a475611972dd8c210a8f99d4428ff29b698384bd090483','eec6c5c84c5d5ada95162bcd461c8395a03bbb3093f3a4d69756413be1f8f25b','qAGydjRnuLB9bRwUzGg3YmKje2Fr0FAB','en','ff813036de5deb4e9e5a73db3ae7ab47',5,1,1,2,0,0,0,0,0,1.79821522399031376833e+09,1.79821522449594283108e+09,1.7982152244959363937e+09,'{"activity": "games", "game": "digitalo", "topic": "", "options": {"bits": 2, "hand": 8}, "work_it_out": false, "hints": false}','title="x"
[[step]]
title="y"
minutes=1
activity="talk"',NULL,'null');
CREATE TABLE learners (
	"key" TEXT NOT NULL, 
	progress JSON NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "learners" VALUES('f95610641da89328dc72caef5713d13229d831beb3387dfeb3bf2100fc00e4a5','{"steps": {"binary.first": 1}, "skill": {}, "solved": {}, "minds": {"binary": {"odds": {"sound": 0.764873, "lost": 0.106232, "or_as_xor": 0.000472, "xor_as_or": 0.063739, "and_or": 0.000472, "addition": 0.000472, "not_inverts": 0.063739}, "signs": {"xor_as_or": 0, "not_inverts": 0}}}, "last_seen": "776883d4", "last_missed": "", "last_solved": "", "daily": ""}',1.79821522491963458061e+09);
CREATE TABLE moves (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	move TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "moves" VALUES('J2D69H',1,'bits 11',0);
INSERT INTO "moves" VALUES('J2D69H',2,'draw NOR0',0);
INSERT INTO "moves" VALUES('J2D69H',3,'draw NOR1',0);
INSERT INTO "moves" VALUES('J2D69H',4,'draw OR0',0);
INSERT INTO "moves" VALUES('J2D69H',5,'draw XOR0',0);
INSERT INTO "moves" VALUES('J2D69H',6,'draw NAND1',0);
INSERT INTO "moves" VALUES('J2D69H',7,'draw OR1',0);
INSERT INTO "moves" VALUES('J2D69H',8,'draw AND0',0);
INSERT INTO "moves" VALUES('J2D69H',9,'draw OR0',0);
INSERT INTO "moves" VALUES('J2D69H',10,'draw NOR1',0);
INSERT INTO "moves" VALUES('J2D69H',11,'draw AND0',0);
INSERT INTO "moves" VALUES('J2D69H',12,'draw XOR0',0);
INSERT INTO "moves" VALUES('J2D69H',13,'draw XOR1',0);
INSERT INTO "moves" VALUES('J2D69H',14,'draw AND1',0);
INSERT INTO "moves" VALUES('J2D69H',15,'draw NAND1',0);
INSERT INTO "moves" VALUES('J2D69H',16,'draw AND0',0);
INSERT INTO "moves" VALUES('J2D69H',17,'draw OR1',0);
INSERT INTO "moves" VALUES('J2D69H',18,'lay XOR0 1',1);
INSERT INTO "moves" VALUES('J2D69H',19,'draw NAND0',1);
INSERT INTO "moves" VALUES('J2D69H',20,'lay XOR0 1',2);
INSERT INTO "moves" VALUES('J2D69H',21,'draw NOR0',2);
CREATE TABLE pupils (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	token_hash TEXT NOT NULL, 
	progress JSON NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	tried_at DOUBLE, 
	misses INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES classes (code) ON DELETE CASCADE
);
INSERT INTO "pupils" VALUES('WR67M692',1,'Swallow','9ca23f89e1ee51d635d93ce83b2ccc32de861284f7926cd8329f0548c86decf9','{"steps": {}, "skill": {"binary.work": 1}, "solved": {}, "minds": {"binary": {"odds": {"sound": 4.5e-05, "lost": 6.4e-05, "or_as_xor": 4e-06, "xor_as_or": 4e-06, "and_or": 4e-06, "addition": 0.999875, "not_inverts": 4e-06}, "signs": {"addition": 4}}}, "last_seen": "ca9e85b7", "last_missed": "ca9e85b7", "last_solved": "", "daily": ""}',1.79821522488454127314e+09,1.7982152242641921044e+09,4);
INSERT INTO "pupils" VALUES('WR67M692',2,'Chameleon','b98cb7682c03a2eb49c394e72810192d2458ec413c2027b8772d807ab09acd71','{}',1.79821522488454127314e+09,NULL,0);
CREATE TABLE refusals (
	code TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	move TEXT NOT NULL, 
	"after" INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	refusal TEXT NOT NULL, 
	PRIMARY KEY (code, version, move), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
CREATE TABLE seats (
	code TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	bot TEXT, 
	name TEXT NOT NULL, 
	token_hash TEXT, 
	return_hash TEXT, 
	host BOOLEAN NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (code, seat), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('J2D69H',0,0,NULL,'Chameleon','b98cb7682c03a2eb49c394e72810192d2458ec413c2027b8772d807ab09acd71',NULL,0,1.79821522450247478488e+09);
INSERT INTO "seats" VALUES('J2D69H',1,1,NULL,'Swallow','9ca23f89e1ee51d635d93ce83b2ccc32de861284f7926cd8329f0548c86decf9',NULL,0,1.798215224502515316e+09);
CREATE TABLE sittings (
	code TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	"table" TEXT NOT NULL, 
	leg INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	contest BOOLEAN NOT NULL, 
	pupils JSON NOT NULL, 
	began_at DOUBLE NOT NULL, 
	ended_at DOUBLE, 
	results JSON, 
	PRIMARY KEY (code, round, "table"), 
	FOREIGN KEY(code) REFERENCES classes (code) ON DELETE CASCADE
);
INSERT INTO "sittings" VALUES('WR67M692',1,'J2D69H',1,'digitalo',0,'[2, 1]',1.79821522449760913845e+09,1.79821522489417648317e+09,'[[0.5, 0, 1], [0.5, 0, 1]]');
CREATE TABLE tables (
	code TEXT NOT NULL, 
	game TEXT NOT NULL, 
	options JSON NOT NULL, 
	seed TEXT NOT NULL, 
	host_hash TEXT NOT NULL, 
	pace DOUBLE NOT NULL, 
	lots JSON, 
	version INTEGER NOT NULL, 
	takebacks INTEGER NOT NULL, 
	resigned INTEGER, 
	rematch TEXT, 
	changed_at DOUBLE NOT NULL, 
	bot_due_at DOUBLE, shuffle TEXT, hints BOOLEAN, work_it_out BOOLEAN DEFAULT 0 NOT NULL, offer JSON, room TEXT, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('J2D69H','digitalo','{"bits": 2, "hand": 8}','001947b79985ced03f5a674de10be5a1','765d2f19867b15f3d5cde8c5bcc61e68263a0224e34023ee0fdab5d69562ddf6',1.3,'null',2,0,NULL,NULL,1.79821522459820961952e+09,NULL,NULL,0,0,'null','WR67M692');
CREATE INDEX ix_tables_bot_due_at ON tables (bot_due_at);
CREATE INDEX ix_learners_seen_at ON learners (seen_at);
CREATE INDEX ix_tables_room ON tables (room);
CREATE INDEX ix_answers_pupil ON answers (code, pupil, id);
COMMIT;
