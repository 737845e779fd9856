BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE backlog_entries (
	club_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	added_after INTEGER NOT NULL, 
	requested_after INTEGER, 
	CONSTRAINT pk_backlog_entries PRIMARY KEY (club_id, item_id), 
	CONSTRAINT fk_backlog_entries_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_backlog_entries_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE
);
INSERT INTO "backlog_entries" VALUES(1,1,0,NULL);
CREATE TABLE cases (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	round_id INTEGER NOT NULL, 
	server_id BIGINT NOT NULL, 
	member_id BIGINT NOT NULL, 
	item_id INTEGER NOT NULL, 
	parent_id INTEGER, 
	supports BOOLEAN NOT NULL, 
	text VARCHAR NOT NULL, 
	agreed JSON NOT NULL, 
	CONSTRAINT fk_cases_parent_id FOREIGN KEY(parent_id) REFERENCES cases (id) ON DELETE CASCADE, 
	CONSTRAINT fk_cases_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE, 
	CONSTRAINT fk_cases_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "cases" VALUES(1,3,1456074443980800010,1456074443980800016,9,NULL,1,'Short','[]');
CREATE TABLE channels (
	id BIGINT NOT NULL, 
	server_id BIGINT NOT NULL, 
	club_id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	named_missing JSON NOT NULL, 
	CONSTRAINT pk_channels PRIMARY KEY (id), 
	CONSTRAINT fk_channels_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_channels_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "channels" VALUES(1456074443980800013,1456074443980800010,1,'film','[]');
CREATE TABLE clubs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	name VARCHAR, 
	"key" VARCHAR, 
	kind VARCHAR NOT NULL, 
	role_id BIGINT, 
	pings_any_role BOOLEAN NOT NULL, 
	time_zone VARCHAR, 
	inherited BOOLEAN NOT NULL, 
	CONSTRAINT fk_clubs_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE, 
	CONSTRAINT uq_clubs_server_id_key UNIQUE (server_id, "key")
);
INSERT INTO "clubs" VALUES(1,1456074443980800010,1456074443980800013,'Film Club','filmclub','film',NULL,0,'Europe/Lisbon',0);
CREATE TABLE command_syncs (
	application_id BIGINT NOT NULL, 
	digest VARCHAR NOT NULL, 
	CONSTRAINT pk_command_syncs PRIMARY KEY (application_id)
);
INSERT INTO "command_syncs" VALUES(1456074443980800000,'6122447b3fe6256741b8b3dad197962e43c5a01f6968ce850deced7275088445');
CREATE TABLE drafts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	member_id BIGINT NOT NULL, 
	request JSON NOT NULL, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT fk_drafts_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES(1,1456074443980800010,1456074443980800016,'{"topic": "", "options": "A, B", "closes": "soonish", "when": "", "kind": "", "club": "", "picks": 1, "secret": null, "time_zone": ""}','2026-01-02 00:00:00.000000');
CREATE TABLE due (
	task VARCHAR NOT NULL, 
	subject_id BIGINT NOT NULL, 
	server_id BIGINT NOT NULL, 
	at DATETIME NOT NULL, 
	asked INTEGER NOT NULL, 
	leased_until DATETIME, 
	attempts INTEGER NOT NULL, 
	CONSTRAINT pk_due PRIMARY KEY (task, subject_id), 
	CONSTRAINT fk_due_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "due" VALUES('schedule',1,1456074443980800010,'2026-01-03 19:00:00.000000',0,NULL,0);
INSERT INTO "due" VALUES('round',2,1456074443980800010,'2026-01-02 00:30:00.000000',5,NULL,0);
INSERT INTO "due" VALUES('round',3,1456074443980800010,'2026-01-02 02:00:00.000000',3,NULL,0);
INSERT INTO "due" VALUES('server',1456074443980800010,1456074443980800010,'2026-01-03 00:00:00.000000',0,NULL,0);
CREATE TABLE founders (
	club_id INTEGER NOT NULL, 
	server_id BIGINT NOT NULL, 
	member_id BIGINT NOT NULL, 
	CONSTRAINT pk_founders PRIMARY KEY (club_id), 
	CONSTRAINT fk_founders_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_founders_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "founders" VALUES(1,1456074443980800010,1456074443980800015);
CREATE TABLE item_marks (
	item_id INTEGER NOT NULL, 
	mark VARCHAR NOT NULL, 
	server_id BIGINT NOT NULL, 
	CONSTRAINT pk_item_marks PRIMARY KEY (item_id, mark), 
	CONSTRAINT fk_item_marks_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE
);
INSERT INTO "item_marks" VALUES(1,'name stalker',1456074443980800010);
INSERT INTO "item_marks" VALUES(2,'name ronin',1456074443980800010);
INSERT INTO "item_marks" VALUES(3,'name heat',1456074443980800010);
INSERT INTO "item_marks" VALUES(4,'name alien',1456074443980800010);
INSERT INTO "item_marks" VALUES(5,'name amelie',1456074443980800010);
INSERT INTO "item_marks" VALUES(6,'name up',1456074443980800010);
INSERT INTO "item_marks" VALUES(7,'name cars',1456074443980800010);
INSERT INTO "item_marks" VALUES(8,'name kim',1456074443980800010);
INSERT INTO "item_marks" VALUES(9,'name emma',1456074443980800010);
CREATE TABLE items (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	kind VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	catalogue_id VARCHAR, 
	look_ups_left INTEGER NOT NULL, 
	looked_up_at DATETIME, 
	batch_place INTEGER, 
	title VARCHAR NOT NULL, 
	year INTEGER, 
	aliases JSON NOT NULL, 
	other_names JSON NOT NULL, 
	tags JSON NOT NULL, 
	minutes INTEGER, 
	min_players INTEGER, 
	max_players INTEGER, 
	link VARCHAR, 
	CONSTRAINT fk_items_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "items" VALUES(1,1456074443980800010,'film','stalker',NULL,0,NULL,NULL,'Stalker',1979,'[]','[]','["sci-fi"]',161,NULL,NULL,NULL);
INSERT INTO "items" VALUES(2,1456074443980800010,'film','ronin',NULL,0,NULL,NULL,'Ronin',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(3,1456074443980800010,'film','heat',NULL,0,NULL,0,'Heat',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(4,1456074443980800010,'film','alien',NULL,0,NULL,1,'Alien',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(5,1456074443980800010,'film','amelie',NULL,0,NULL,2,'Amélie',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(6,1456074443980800010,'film','up',NULL,0,NULL,0,'Up',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(7,1456074443980800010,'film','cars',NULL,0,NULL,1,'Cars',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(8,1456074443980800010,'film','kim',NULL,0,NULL,0,'Kim',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(9,1456074443980800010,'film','emma',NULL,0,NULL,1,'Emma',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL);
CREATE TABLE ledger_lines (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	club_id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	round_id INTEGER, 
	item_id INTEGER NOT NULL, 
	entry JSON NOT NULL, 
	ledger JSON NOT NULL, 
	CONSTRAINT fk_ledger_lines_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_ledger_lines_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE SET NULL, 
	CONSTRAINT uq_ledger_lines_round_id_item_id UNIQUE (round_id, item_id)
);
INSERT INTO "ledger_lines" VALUES(1,1,'film',1,3,'{"winner": "3", "cost": 0.0, "shares": {"1456074443980800015": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800017": {"owed": 0.37037037037037035, "expected": 1.0, "satisfaction": 0.0, "cliff": 1.0, "felt": 2.0}}}','{"credit": {"1456074443980800015": -0.18518518518518515, "1456074443980800016": -0.18518518518518515, "1456074443980800017": 0.37037037037037035}, "mood": {"1456074443980800015": 0.0, "1456074443980800016": 0.0, "1456074443980800017": -0.125}, "habit": {"1456074443980800015": 0.25, "1456074443980800016": 0.25, "1456074443980800017": 0.25}, "purse": 0.325, "satisfaction": {"1456074443980800015": 1.0, "1456074443980800016": 1.0, "1456074443980800017": 0.625}, "awaiting": {"1456074443980800015": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}}}');
CREATE TABLE members (
	server_id BIGINT NOT NULL, 
	id BIGINT NOT NULL, 
	name VARCHAR NOT NULL, 
	style JSON, 
	secret BOOLEAN NOT NULL, 
	cites BOOLEAN NOT NULL, 
	learns_trust BOOLEAN NOT NULL, 
	avoids JSON NOT NULL, 
	max_minutes INTEGER, 
	CONSTRAINT pk_members PRIMARY KEY (server_id, id), 
	CONSTRAINT fk_members_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES(1456074443980800010,1456074443980800015,'Ana',NULL,0,0,0,'[]',NULL);
INSERT INTO "members" VALUES(1456074443980800010,1456074443980800017,'Cy','{"competing": 1, "collaborating": 0, "compromising": 0, "avoiding": 0, "accommodating": 0}',0,0,0,'[]',NULL);
INSERT INTO "members" VALUES(1456074443980800010,1456074443980800016,'Bo',NULL,0,0,0,'[]',NULL);
CREATE TABLE nominations (
	club_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	server_id BIGINT NOT NULL, 
	member_id BIGINT NOT NULL, 
	CONSTRAINT pk_nominations PRIMARY KEY (club_id, item_id), 
	CONSTRAINT fk_nominations_club_id_item_id FOREIGN KEY(club_id, item_id) REFERENCES backlog_entries (club_id, item_id) ON DELETE CASCADE ON UPDATE CASCADE, 
	CONSTRAINT fk_nominations_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "nominations" VALUES(1,1,1456074443980800010,1456074443980800015);
CREATE TABLE options (
	round_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	label VARCHAR NOT NULL, 
	description VARCHAR, 
	link VARCHAR, 
	added_by BIGINT, 
	won_ago INTEGER, 
	pick INTEGER, 
	CONSTRAINT pk_options PRIMARY KEY (round_id, item_id), 
	CONSTRAINT fk_options_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_options_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "options" VALUES(1,3,0,'Heat',NULL,NULL,NULL,NULL,0);
INSERT INTO "options" VALUES(1,4,1,'Alien',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "options" VALUES(1,5,2,'Amélie',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "options" VALUES(2,6,0,'Up',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "options" VALUES(2,7,1,'Cars',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "options" VALUES(3,8,0,'Kim',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "options" VALUES(3,9,1,'Emma',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE outings (
	round_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	club_id INTEGER NOT NULL, 
	won BOOLEAN NOT NULL, 
	turned_down BOOLEAN NOT NULL, 
	CONSTRAINT pk_outings PRIMARY KEY (round_id, item_id), 
	CONSTRAINT fk_outings_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_outings_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE
);
INSERT INTO "outings" VALUES(1,3,1,1,0);
INSERT INTO "outings" VALUES(1,4,1,0,0);
INSERT INTO "outings" VALUES(1,5,1,0,0);
CREATE TABLE pack_marks (
	pack_id INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	mark VARCHAR NOT NULL, 
	CONSTRAINT pk_pack_marks PRIMARY KEY (pack_id, place, mark), 
	CONSTRAINT fk_pack_marks_pack_id FOREIGN KEY(pack_id) REFERENCES packs (id) ON DELETE CASCADE
);
CREATE TABLE pack_titles (
	pack_id INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	raters INTEGER NOT NULL, 
	title VARCHAR NOT NULL, 
	year INTEGER, 
	aliases JSON NOT NULL, 
	other_names JSON NOT NULL, 
	tags JSON NOT NULL, 
	minutes INTEGER, 
	min_players INTEGER, 
	max_players INTEGER, 
	link VARCHAR, 
	CONSTRAINT pk_pack_titles PRIMARY KEY (pack_id, place), 
	CONSTRAINT fk_pack_titles_pack_id FOREIGN KEY(pack_id) REFERENCES packs (id) ON DELETE CASCADE
);
CREATE TABLE packs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	title_count INTEGER NOT NULL, 
	rating_count INTEGER NOT NULL, 
	ratings BLOB NOT NULL, 
	ready BOOLEAN NOT NULL
);
CREATE TABLE participants (
	round_id INTEGER NOT NULL, 
	member_id BIGINT NOT NULL, 
	server_id BIGINT NOT NULL, 
	secret BOOLEAN NOT NULL, 
	favourite INTEGER, 
	answers JSON NOT NULL, 
	vetoes JSON NOT NULL, 
	vote BOOLEAN, 
	turn VARCHAR, 
	CONSTRAINT pk_participants PRIMARY KEY (round_id, member_id), 
	CONSTRAINT fk_participants_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE, 
	CONSTRAINT fk_participants_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "participants" VALUES(1,1456074443980800015,1456074443980800010,0,NULL,'{"3": 5, "4": 3, "5": 1}','[]',NULL,'got their way');
INSERT INTO "participants" VALUES(1,1456074443980800016,1456074443980800010,0,NULL,'{"3": 5, "4": 3, "5": 1}','[]',NULL,'got their way');
INSERT INTO "participants" VALUES(1,1456074443980800017,1456074443980800010,0,NULL,'{"3": 1, "4": 2, "5": 5}','[]',NULL,'gave way');
INSERT INTO "participants" VALUES(2,1456074443980800015,1456074443980800010,0,NULL,'{"6": 5, "7": 2}','[]',NULL,NULL);
INSERT INTO "participants" VALUES(2,1456074443980800016,1456074443980800010,0,NULL,'{"6": 4, "7": 3}','[]',NULL,NULL);
INSERT INTO "participants" VALUES(3,1456074443980800016,1456074443980800010,1,NULL,'{"8": 2, "9": 5}','[]',NULL,NULL);
CREATE TABLE posts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	round_id INTEGER NOT NULL, 
	slot VARCHAR NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	digest VARCHAR, 
	deleted BOOLEAN NOT NULL, 
	made_at DATETIME NOT NULL, 
	edited_at DATETIME, 
	CONSTRAINT fk_posts_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE, 
	CONSTRAINT uq_posts_round_id_slot UNIQUE (round_id, slot)
);
INSERT INTO "posts" VALUES(1,1,'card',1456074443980800013,1456074443980800033,'716561ba5475cc7a',0,'2026-01-01 00:00:00.000000','2026-01-01 00:00:00.000000');
INSERT INTO "posts" VALUES(2,1,'proposal 1',1456074443980800013,1456074443980800045,'c8beaa4ced937541',0,'2026-01-01 00:00:00.000000','2026-01-01 00:00:00.000000');
INSERT INTO "posts" VALUES(3,1,'debate 1',1456074443980800045,1456074443980800047,NULL,0,'2026-01-01 00:00:00.000000',NULL);
INSERT INTO "posts" VALUES(4,1,'poll 1',1456074443980800013,1456074443980800049,'ended',0,'2026-01-01 00:00:00.000000',NULL);
INSERT INTO "posts" VALUES(5,1,'feedback 3',1456074443980800013,1456436831846400000,'88cfea73b914b32e',0,'2026-01-02 00:00:00.000000',NULL);
INSERT INTO "posts" VALUES(6,2,'card',1456074443980800013,1456436831846400004,'5905eec340597042',0,'2026-01-02 00:00:00.000000','2026-01-02 00:00:00.000000');
INSERT INTO "posts" VALUES(7,2,'proposal 1',1456074443980800013,1456436831846400013,'34dc91cb29a46d72',0,'2026-01-02 00:00:00.000000','2026-01-02 00:00:00.000000');
INSERT INTO "posts" VALUES(8,2,'debate 1',1456436831846400013,1456436831846400015,NULL,0,'2026-01-02 00:00:00.000000',NULL);
INSERT INTO "posts" VALUES(9,2,'poll 1',1456074443980800013,1456436831846400017,NULL,0,'2026-01-02 00:00:00.000000',NULL);
INSERT INTO "posts" VALUES(10,3,'card',1456074443980800013,1456436831846400019,'2a22fd871f35c513',0,'2026-01-02 00:00:00.000000','2026-01-02 00:00:00.000000');
CREATE TABLE proposals (
	round_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	winners JSON NOT NULL, 
	rejected BOOLEAN NOT NULL, 
	"view" JSON NOT NULL, 
	entries JSON NOT NULL, 
	record JSON, 
	CONSTRAINT pk_proposals PRIMARY KEY (round_id, number), 
	CONSTRAINT fk_proposals_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "proposals" VALUES(1,1,'[3]',0,'{"winners": ["3"], "runner_up": "4", "tied": false, "headline": "The pick is Heat, with Alien as runner-up.", "reasons": ["Ana and Bo give Heat top marks.", "Cy could do without Alien."], "debate": [{"speaker": "Bo''s proxy", "text": "Bo and Ana have nothing against Alien."}, {"speaker": "Cy''s proxy", "text": "Cy isn''t keen on Alien. Spare a thought for Am\u00e9lie. Cy gives it top marks."}, {"speaker": "Ana''s proxy", "text": "Am\u00e9lie is a firm no from Ana and Bo."}, {"speaker": "Bo''s proxy", "text": "Let me put in a word for Heat. Bo and Ana love it."}, {"speaker": "Cy''s proxy", "text": "Cy really doesn''t want Heat. Am\u00e9lie would suit Cy better, but so be it."}, {"speaker": "Palaver", "text": "Heat, with Alien second. Cy gave way; I''ll remember."}], "nodes": [{"id": "option 0", "role": "winner", "label": "Heat"}, {"id": "option 1", "role": "option", "label": "Alien"}, {"id": "point 0", "role": "stance", "label": "Ana and Bo love it"}, {"id": "point 1", "role": "stance", "label": "Cy really doesn''t want it"}, {"id": "point 2", "role": "stance", "label": "Cy isn''t keen on it"}], "links": [{"source": "point 0", "target": "option 0", "supports": true, "force": 1.0}, {"source": "point 1", "target": "option 0", "supports": false, "force": 0.5}, {"source": "point 2", "target": "option 1", "supports": false, "force": 0.25}], "turns": {"1456074443980800015": "got their way", "1456074443980800016": "got their way", "1456074443980800017": "gave way"}}','{"3": {"winner": "3", "cost": 0.0, "shares": {"1456074443980800015": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800017": {"owed": 0.37037037037037035, "expected": 1.0, "satisfaction": 0.0, "cliff": 1.0, "felt": null}}}}','{"round": {"options": ["3", "4", "5"], "members": {"1456074443980800015": {"name": "Ana", "ratings": {"3": 5.0, "4": 3.0, "5": 1.0}, "named": true}, "1456074443980800016": {"name": "Bo", "ratings": {"3": 5.0, "4": 3.0, "5": 1.0}, "named": true}, "1456074443980800017": {"name": "Cy", "ratings": {"3": 1.0, "4": 2.0, "5": 5.0}, "style": {"competing": 1}, "trusts": {"1456074443980800016": 0.75}, "named": true}}, "items": {"3": {"name": "Heat"}, "4": {"name": "Alien"}, "5": {"name": "Am\u00e9lie"}}, "seed": 1}, "verdict": {"winners": ["3"], "ranking": ["3", "4", "5"], "ruled_out": [], "estimates": {"1456074443980800015": {"3": 5.0, "4": 3.0, "5": 1.0}, "1456074443980800016": {"3": 5.0, "4": 3.0, "5": 1.0}, "1456074443980800017": {"3": 1.0, "4": 2.0, "5": 5.0}}, "questions": {"1456074443980800015": [], "1456074443980800016": [], "1456074443980800017": []}, "graph": {"arguments": {"3": {"base": 0.5, "strength": 0.5407519763354028}, "4": {"base": 0.5, "strength": 0.4850553390768865}, "5": {"base": 0.5, "strength": 0.45924802366459716}, "#for:1456074443980800015:3": {"base": 0.3244716023558435, "strength": 0.3244716023558435}, "#for:1456074443980800015:4": {"base": 0.16223580117792175, "strength": 0.16223580117792175}, "#for:1456074443980800015:5": {"base": 0.0, "strength": 0.0}, "#for:1456074443980800016:3": {"base": 0.3244716023558435, "strength": 0.3244716023558435}, "#for:1456074443980800016:4": {"base": 0.16223580117792175, "strength": 0.16223580117792175}, "#for:1456074443980800016:5": {"base": 0.0, "strength": 0.0}, "#for:1456074443980800017:3": {"base": 0.0, "strength": 0.0}, "#for:1456074443980800017:4": {"base": 0.08776419882207828, "strength": 0.08776419882207828}, "#for:1456074443980800017:5": {"base": 0.35105679528831313, "strength": 0.35105679528831313}, "#against:1456074443980800015:3": {"base": 0.0, "strength": 0.0}, "#against:1456074443980800015:4": {"base": 0.16223580117792175, "strength": 0.16223580117792175}, "#against:1456074443980800015:5": {"base": 0.3244716023558435, "strength": 0.3244716023558435}, "#against:1456074443980800016:3": {"base": 0.0, "strength": 0.0}, "#against:1456074443980800016:4": {"base": 0.16223580117792175, "strength": 0.16223580117792175}, "#against:1456074443980800016:5": {"base": 0.3244716023558435, "strength": 0.3244716023558435}, "#against:1456074443980800017:3": {"base": 0.35105679528831313, "strength": 0.35105679528831313}, "#against:1456074443980800017:4": {"base": 0.2632925964662348, "strength": 0.2632925964662348}, "#against:1456074443980800017:5": {"base": 0.0, "strength": 0.0}, "#evidence:0": {"base": 1.0, "strength": 1.0}, "#evidence:1": {"base": 1.0, "strength": 1.0}, "#evidence:2": {"base": 1.0, "strength": 1.0}, "#evidence:3": {"base": 0.45, "strength": 0.45}, "#evidence:4": {"base": 1.0, "strength": 1.0}, "#evidence:5": {"base": 1.0, "strength": 1.0}, "#evidence:6": {"base": 1.0, "strength": 1.0}}, "attacks": [["#against:1456074443980800015:3", "3"], ["#against:1456074443980800015:4", "4"], ["#against:1456074443980800015:5", "5"], ["#against:1456074443980800016:3", "3"], ["#against:1456074443980800016:4", "4"], ["#against:1456074443980800016:5", "5"], ["#against:1456074443980800017:3", "3"], ["#against:1456074443980800017:4", "4"], ["#against:1456074443980800017:5", "5"]], "supports": [["#for:1456074443980800015:3", "3"], ["#for:1456074443980800015:4", "4"], ["#for:1456074443980800015:5", "5"], ["#for:1456074443980800016:3", "3"], ["#for:1456074443980800016:4", "4"], ["#for:1456074443980800016:5", "5"], ["#for:1456074443980800017:3", "3"], ["#for:1456074443980800017:4", "4"], ["#for:1456074443980800017:5", "5"]]}, "public": "The pick is Heat, with Alien as runner-up.\nAna and Bo give Heat top marks.\nCy could do without Alien.\n\nBo''s proxy: Bo and Ana have nothing against Alien.\nCy''s proxy: Cy isn''t keen on Alien. Spare a thought for Am\u00e9lie. Cy gives it top marks.\nAna''s proxy: Am\u00e9lie is a firm no from Ana and Bo.\nBo''s proxy: Let me put in a word for Heat. Bo and Ana love it.\nCy''s proxy: Cy really doesn''t want Heat. Am\u00e9lie would suit Cy better, but so be it.\nPalaver: Heat, with Alien second. Cy gave way; I''ll remember.", "ledger": {"credit": {"1456074443980800015": -0.18518518518518515, "1456074443980800016": -0.18518518518518515, "1456074443980800017": 0.37037037037037035}, "mood": {"1456074443980800015": 0.0, "1456074443980800016": 0.0, "1456074443980800017": 0.0}, "habit": {"1456074443980800015": 0.25, "1456074443980800016": 0.25, "1456074443980800017": 0.25}, "purse": 0.325, "satisfaction": {"1456074443980800015": 1.0, "1456074443980800016": 1.0, "1456074443980800017": 0.5}, "awaiting": {"1456074443980800015": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800017": {"owed": 0.37037037037037035, "expected": 1.0, "satisfaction": 0.0, "cliff": 1.0, "felt": null}}}, "view": {"winners": ["3"], "runner_up": "4", "tied": false, "headline": "The pick is Heat, with Alien as runner-up.", "reasons": ["Ana and Bo give Heat top marks.", "Cy could do without Alien."], "debate": [{"speaker": "Bo''s proxy", "text": "Bo and Ana have nothing against Alien."}, {"speaker": "Cy''s proxy", "text": "Cy isn''t keen on Alien. Spare a thought for Am\u00e9lie. Cy gives it top marks."}, {"speaker": "Ana''s proxy", "text": "Am\u00e9lie is a firm no from Ana and Bo."}, {"speaker": "Bo''s proxy", "text": "Let me put in a word for Heat. Bo and Ana love it."}, {"speaker": "Cy''s proxy", "text": "Cy really doesn''t want Heat. Am\u00e9lie would suit Cy better, but so be it."}, {"speaker": "Palaver", "text": "Heat, with Alien second. Cy gave way; I''ll remember."}], "nodes": [{"id": "option 0", "role": "winner", "label": "Heat"}, {"id": "option 1", "role": "option", "label": "Alien"}, {"id": "point 0", "role": "stance", "label": "Ana and Bo love it"}, {"id": "point 1", "role": "stance", "label": "Cy really doesn''t want it"}, {"id": "point 2", "role": "stance", "label": "Cy isn''t keen on it"}], "links": [{"source": "point 0", "target": "option 0", "supports": true, "force": 1.0}, {"source": "point 1", "target": "option 0", "supports": false, "force": 0.5}, {"source": "point 2", "target": "option 1", "supports": false, "force": 0.25}], "turns": {"1456074443980800015": "got their way", "1456074443980800016": "got their way", "1456074443980800017": "gave way"}}, "entries": [{"winner": "3", "cost": 0.0, "shares": {"1456074443980800015": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800017": {"owed": 0.37037037037037035, "expected": 1.0, "satisfaction": 0.0, "cliff": 1.0, "felt": null}}}], "evidence": [{"by": "1456074443980800015", "option": "5", "favours": false, "answers": null, "case": null, "item": "5", "stars": 1.0, "remembered": false, "heard_by": []}, {"by": "1456074443980800016", "option": "5", "favours": false, "answers": null, "case": null, "item": "5", "stars": 1.0, "remembered": false, "heard_by": []}, {"by": "1456074443980800017", "option": "3", "favours": false, "answers": null, "case": null, "item": "3", "stars": 1.0, "remembered": false, "heard_by": []}, {"by": "1456074443980800017", "option": "4", "favours": false, "answers": null, "case": null, "item": "4", "stars": 2.0, "remembered": false, "heard_by": []}, {"by": "1456074443980800015", "option": "3", "favours": true, "answers": null, "case": null, "item": "3", "stars": 5.0, "remembered": false, "heard_by": []}, {"by": "1456074443980800016", "option": "3", "favours": true, "answers": null, "case": null, "item": "3", "stars": 5.0, "remembered": false, "heard_by": []}, {"by": "1456074443980800017", "option": "5", "favours": true, "answers": null, "case": null, "item": "5", "stars": 5.0, "remembered": false, "heard_by": []}], "moved": {"1456074443980800015": {}, "1456074443980800016": {}, "1456074443980800017": {}}}}');
INSERT INTO "proposals" VALUES(2,1,'[6]',0,'{"winners": ["6"], "runner_up": "7", "tied": false, "headline": "The pick is Up, with Cars as runner-up.", "reasons": ["Ana loves Up.", "Ana would rather skip Cars.", "Nobody has anything against Up."], "debate": [{"speaker": "Bo''s proxy", "text": "Bo has nothing against Cars."}, {"speaker": "Ana''s proxy", "text": "Ana could do without Cars. Up? Ana gives Up top marks. Bo is in favour of it as well."}, {"speaker": "Palaver", "text": "Up it is, ahead of Cars. Everyone gets a first choice."}], "nodes": [{"id": "option 0", "role": "winner", "label": "Up"}, {"id": "option 1", "role": "option", "label": "Cars"}, {"id": "point 0", "role": "stance", "label": "Ana loves it"}, {"id": "point 1", "role": "stance", "label": "Bo likes it"}, {"id": "point 2", "role": "stance", "label": "Ana isn''t keen on it"}], "links": [{"source": "point 0", "target": "option 0", "supports": true, "force": 1.0}, {"source": "point 1", "target": "option 0", "supports": true, "force": 0.5}, {"source": "point 2", "target": "option 1", "supports": false, "force": 0.5}], "turns": {"1456074443980800015": "got their way", "1456074443980800016": "got their way"}}','{"6": {"winner": "6", "cost": 0.0, "shares": {"1456074443980800015": {"owed": 0.0, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": 0.0, "expected": 4.0, "satisfaction": 1.0, "cliff": 0.0, "felt": null}}}}','{"round": {"options": ["6", "7"], "members": {"1456074443980800015": {"name": "Ana", "ratings": {"6": 5.0, "7": 2.0}, "named": true}, "1456074443980800016": {"name": "Bo", "ratings": {"6": 4.0, "7": 3.0}, "named": true}}, "items": {"6": {"name": "Up"}, "7": {"name": "Cars"}}, "seed": 2, "ledger": {"credit": {"1456074443980800015": -0.18518518518518515, "1456074443980800016": -0.18518518518518515, "1456074443980800017": 0.37037037037037035}, "mood": {"1456074443980800015": 0.0, "1456074443980800016": 0.0, "1456074443980800017": -0.125}, "habit": {"1456074443980800015": 0.25, "1456074443980800016": 0.25, "1456074443980800017": 0.25}, "purse": 0.325, "satisfaction": {"1456074443980800015": 1.0, "1456074443980800016": 1.0, "1456074443980800017": 0.625}, "awaiting": {"1456074443980800015": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0}, "1456074443980800016": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0}}}}, "verdict": {"winners": ["6"], "ranking": ["6", "7"], "ruled_out": [], "estimates": {"1456074443980800015": {"6": 5.0, "7": 2.0}, "1456074443980800016": {"6": 4.0, "7": 3.0}}, "questions": {"1456074443980800015": [], "1456074443980800016": []}, "graph": {"arguments": {"6": {"base": 0.5, "strength": 0.6799999999999999}, "7": {"base": 0.5, "strength": 0.47058823529411764}, "#for:1456074443980800015:6": {"base": 0.5, "strength": 0.5}, "#for:1456074443980800015:7": {"base": 0.125, "strength": 0.125}, "#for:1456074443980800016:6": {"base": 0.375, "strength": 0.375}, "#for:1456074443980800016:7": {"base": 0.25, "strength": 0.25}, "#against:1456074443980800015:6": {"base": 0.0, "strength": 0.0}, "#against:1456074443980800015:7": {"base": 0.375, "strength": 0.375}, "#against:1456074443980800016:6": {"base": 0.125, "strength": 0.125}, "#against:1456074443980800016:7": {"base": 0.25, "strength": 0.25}, "#evidence:0": {"base": 0.45, "strength": 0.45}, "#evidence:1": {"base": 1.0, "strength": 1.0}, "#evidence:2": {"base": 0.5, "strength": 0.5}}, "attacks": [["#against:1456074443980800015:6", "6"], ["#against:1456074443980800015:7", "7"], ["#against:1456074443980800016:6", "6"], ["#against:1456074443980800016:7", "7"]], "supports": [["#for:1456074443980800015:6", "6"], ["#for:1456074443980800015:7", "7"], ["#for:1456074443980800016:6", "6"], ["#for:1456074443980800016:7", "7"]]}, "public": "The pick is Up, with Cars as runner-up.\nAna loves Up.\nAna would rather skip Cars.\nNobody has anything against Up.\n\nBo''s proxy: Bo has nothing against Cars.\nAna''s proxy: Ana could do without Cars. Up? Ana gives Up top marks. Bo is in favour of it as well.\nPalaver: Up it is, ahead of Cars. Everyone gets a first choice.", "ledger": {"credit": {"1456074443980800015": -0.18518518518518515, "1456074443980800016": -0.18518518518518515, "1456074443980800017": 0.37037037037037035}, "mood": {"1456074443980800015": 0.0, "1456074443980800016": 0.0, "1456074443980800017": -0.125}, "habit": {"1456074443980800015": 0.4375, "1456074443980800016": 0.1875, "1456074443980800017": 0.25}, "purse": 0.45, "satisfaction": {"1456074443980800015": 1.0, "1456074443980800016": 1.0, "1456074443980800017": 0.625}, "awaiting": {"1456074443980800015": {"owed": 0.0, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": 0.0, "expected": 4.0, "satisfaction": 1.0, "cliff": 0.0, "felt": null}}}, "view": {"winners": ["6"], "runner_up": "7", "tied": false, "headline": "The pick is Up, with Cars as runner-up.", "reasons": ["Ana loves Up.", "Ana would rather skip Cars.", "Nobody has anything against Up."], "debate": [{"speaker": "Bo''s proxy", "text": "Bo has nothing against Cars."}, {"speaker": "Ana''s proxy", "text": "Ana could do without Cars. Up? Ana gives Up top marks. Bo is in favour of it as well."}, {"speaker": "Palaver", "text": "Up it is, ahead of Cars. Everyone gets a first choice."}], "nodes": [{"id": "option 0", "role": "winner", "label": "Up"}, {"id": "option 1", "role": "option", "label": "Cars"}, {"id": "point 0", "role": "stance", "label": "Ana loves it"}, {"id": "point 1", "role": "stance", "label": "Bo likes it"}, {"id": "point 2", "role": "stance", "label": "Ana isn''t keen on it"}], "links": [{"source": "point 0", "target": "option 0", "supports": true, "force": 1.0}, {"source": "point 1", "target": "option 0", "supports": true, "force": 0.5}, {"source": "point 2", "target": "option 1", "supports": false, "force": 0.5}], "turns": {"1456074443980800015": "got their way", "1456074443980800016": "got their way"}}, "entries": [{"winner": "6", "cost": 0.0, "shares": {"1456074443980800015": {"owed": 0.0, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": 0.0, "expected": 4.0, "satisfaction": 1.0, "cliff": 0.0, "felt": null}}}], "evidence": [{"by": "1456074443980800015", "option": "7", "favours": false, "answers": null, "case": null, "item": "7", "stars": 2.0, "remembered": false, "heard_by": []}, {"by": "1456074443980800015", "option": "6", "favours": true, "answers": null, "case": null, "item": "6", "stars": 5.0, "remembered": false, "heard_by": []}, {"by": "1456074443980800016", "option": "6", "favours": true, "answers": null, "case": null, "item": "6", "stars": 4.0, "remembered": false, "heard_by": []}], "moved": {"1456074443980800015": {}, "1456074443980800016": {}}}}');
CREATE TABLE ratings (
	server_id BIGINT NOT NULL, 
	member_id BIGINT NOT NULL, 
	item_id INTEGER NOT NULL, 
	round_id INTEGER NOT NULL, 
	stars DOUBLE NOT NULL, 
	by_reaction BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_ratings PRIMARY KEY (server_id, member_id, item_id, round_id), 
	CONSTRAINT fk_ratings_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_ratings_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "ratings" VALUES(1456074443980800010,1456074443980800017,2,0,2.0,0,'2026-01-01 00:00:00.000000');
INSERT INTO "ratings" VALUES(1456074443980800010,1456074443980800017,3,1,2.0,1,'2026-01-02 00:00:00.000000');
CREATE TABLE rounds (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	club_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	starter_id BIGINT, 
	origin VARCHAR(16) NOT NULL, 
	kind VARCHAR NOT NULL, 
	topic VARCHAR NOT NULL, 
	picks INTEGER NOT NULL, 
	secret BOOLEAN NOT NULL, 
	has_history BOOLEAN NOT NULL, 
	missing JSON NOT NULL, 
	state VARCHAR(16) NOT NULL, 
	ending VARCHAR, 
	paused_schedule BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	opened_at DATETIME NOT NULL, 
	closes_at DATETIME NOT NULL, 
	event_at DATETIME, 
	poll_ends_at DATETIME, 
	settled_at DATETIME, 
	feedback_at DATETIME, 
	CONSTRAINT fk_rounds_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_rounds_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "rounds" VALUES(1,1456074443980800010,1,1456074443980800013,1456074443980800015,'ASKED','film','What shall we watch?',1,0,1,'[]','SETTLED',NULL,0,6,'2026-01-01 00:00:00.000000','2026-01-01 02:00:00.000000',NULL,'2026-01-01 00:30:00.000000','2026-01-01 00:00:00.000000','2026-01-02 00:00:00.000000');
INSERT INTO "rounds" VALUES(2,1456074443980800010,1,1456074443980800013,1456074443980800015,'ASKED','film','What shall we watch?',1,0,1,'[]','PROPOSED',NULL,0,4,'2026-01-02 00:00:00.000000','2026-01-02 02:00:00.000000',NULL,'2026-01-02 00:30:00.000000',NULL,NULL);
INSERT INTO "rounds" VALUES(3,1456074443980800010,1,1456074443980800013,1456074443980800015,'ASKED','film','What shall we watch?',1,0,1,'[]','OPEN',NULL,0,2,'2026-01-02 00:00:00.000000','2026-01-02 02:00:00.000000',NULL,NULL,NULL,NULL);
CREATE TABLE schedules (
	club_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	home_id BIGINT NOT NULL, 
	words VARCHAR NOT NULL, 
	first_day DATE NOT NULL, 
	lead_minutes INTEGER NOT NULL, 
	skipped JSON NOT NULL, 
	paused BOOLEAN NOT NULL, 
	unanswered INTEGER NOT NULL, 
	CONSTRAINT pk_schedules PRIMARY KEY (club_id), 
	CONSTRAINT fk_schedules_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE
);
INSERT INTO "schedules" VALUES(1,1456074443980800013,1456074443980800013,'every Monday at 19:00','2026-01-05',2880,'[]',0,0);
CREATE TABLE seats (
	club_id INTEGER NOT NULL, 
	member_id BIGINT NOT NULL, 
	server_id BIGINT NOT NULL, 
	CONSTRAINT pk_seats PRIMARY KEY (club_id, member_id), 
	CONSTRAINT fk_seats_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_seats_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES(1,1456074443980800015,1456074443980800010);
CREATE TABLE servers (
	id BIGINT NOT NULL, 
	settings JSON NOT NULL, 
	taste_version INTEGER NOT NULL, 
	title_version INTEGER NOT NULL, 
	removed_at DATETIME, 
	served JSON NOT NULL, 
	CONSTRAINT pk_servers PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES(1456074443980800010,'{"round_length": "PT2H"}',6,5,NULL,'{"1456436831846400001": "9fa19319", "1456436831846400003": "0bf7cdbe", "1456436831846400006": "1741e8bd", "1456436831846400009": "3e3b1642", "1456436831846400011": "6835c8f9", "1456436831846400018": "eba3c54b", "1456436831846400021": "b830d70e", "1456436831846400027": "374e6231", "1456436831846400028": "9095d550"}');
CREATE TABLE trusts (
	server_id BIGINT NOT NULL, 
	member_id BIGINT NOT NULL, 
	other_id BIGINT NOT NULL, 
	level DOUBLE NOT NULL, 
	CONSTRAINT pk_trusts PRIMARY KEY (server_id, member_id, other_id), 
	CONSTRAINT fk_trusts_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "trusts" VALUES(1456074443980800010,1456074443980800017,1456074443980800016,0.75);
CREATE INDEX ix_clubs_server_id ON clubs (server_id);
CREATE INDEX ix_due_at ON due (at);
CREATE INDEX ix_due_server_id ON due (server_id);
CREATE INDEX ix_items_server_id_kind_id ON items (server_id, kind, id);
CREATE INDEX ix_items_server_id_look_ups_left ON items (server_id, look_ups_left);
CREATE INDEX ix_members_server_id ON members (server_id);
CREATE INDEX ix_pack_marks_mark ON pack_marks (mark);
CREATE INDEX ix_backlog_entries_item_id ON backlog_entries (item_id);
CREATE INDEX ix_channels_club_id ON channels (club_id);
CREATE INDEX ix_channels_server_id ON channels (server_id);
CREATE INDEX ix_drafts_server_id_member_id ON drafts (server_id, member_id);
CREATE INDEX ix_founders_server_id_member_id ON founders (server_id, member_id);
CREATE INDEX ix_item_marks_server_id_mark ON item_marks (server_id, mark);
CREATE INDEX ix_outings_club_id_item_id ON outings (club_id, item_id);
CREATE INDEX ix_outings_club_id_round_id ON outings (club_id, round_id);
CREATE INDEX ix_outings_item_id ON outings (item_id);
CREATE INDEX ix_ratings_item_id ON ratings (item_id);
CREATE INDEX ix_ratings_round_id ON ratings (round_id);
CREATE INDEX ix_rounds_club_id_kind_settled_at ON rounds (club_id, kind, settled_at);
CREATE INDEX ix_rounds_server_id_state ON rounds (server_id, state);
CREATE INDEX ix_seats_server_id_member_id ON seats (server_id, member_id);
CREATE INDEX ix_cases_parent_id ON cases (parent_id);
CREATE INDEX ix_cases_round_id ON cases (round_id);
CREATE INDEX ix_cases_server_id_member_id ON cases (server_id, member_id);
CREATE INDEX ix_ledger_lines_club_id_kind_id ON ledger_lines (club_id, kind, id);
CREATE INDEX ix_nominations_server_id_member_id ON nominations (server_id, member_id);
CREATE INDEX ix_options_item_id ON options (item_id);
CREATE INDEX ix_participants_server_id_member_id ON participants (server_id, member_id);
CREATE INDEX ix_posts_message_id ON posts (message_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('clubs',1);
INSERT INTO "sqlite_sequence" VALUES('items',9);
INSERT INTO "sqlite_sequence" VALUES('rounds',3);
INSERT INTO "sqlite_sequence" VALUES('posts',10);
INSERT INTO "sqlite_sequence" VALUES('ledger_lines',1);
INSERT INTO "sqlite_sequence" VALUES('cases',1);
INSERT INTO "sqlite_sequence" VALUES('drafts',1);
COMMIT;
