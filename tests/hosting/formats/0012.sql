BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0012');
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
	agreed JSON NOT NULL, disagreed JSON DEFAULT '[]' NOT NULL, passed JSON DEFAULT '[]' NOT NULL, edited BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_cases_parent_id FOREIGN KEY(parent_id) REFERENCES cases (id) ON DELETE CASCADE, 
	CONSTRAINT fk_cases_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE, 
	CONSTRAINT fk_cases_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "cases" VALUES(1,3,1456074443980800010,1456074443980800016,9,NULL,1,'Short','[]','[]','[]',0);
INSERT INTO "cases" VALUES(2,4,1456074443980800010,1456074443980800016,0,NULL,1,'We would all come more often','[1456074443980800017]','[]','[]',0);
INSERT INTO "cases" VALUES(3,6,1456074443980800010,1456074443980800016,0,NULL,1,'We would all come more often','[1456074443980800017]','[]','[]',0);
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
INSERT INTO "channels" VALUES(1456074443980800020,1456074443980800010,2,'anything','[]');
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
INSERT INTO "clubs" VALUES(2,1456074443980800010,1456074443980800020,NULL,NULL,'anything',NULL,0,'Europe/Lisbon',0);
CREATE TABLE command_syncs (
	application_id BIGINT NOT NULL, 
	digest VARCHAR NOT NULL, 
	CONSTRAINT pk_command_syncs PRIMARY KEY (application_id)
);
INSERT INTO "command_syncs" VALUES(1456074443980800000,'6122447b3fe6256741b8b3dad197962e43c5a01f6968ce850deced7275088445');
CREATE TABLE copies (
	club_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	member_id BIGINT NOT NULL, 
	server_id BIGINT NOT NULL, 
	CONSTRAINT pk_copies PRIMARY KEY (club_id, item_id, member_id), 
	CONSTRAINT fk_copies_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE, 
	CONSTRAINT fk_copies_club_id_item_id FOREIGN KEY(club_id, item_id) REFERENCES backlog_entries (club_id, item_id) ON DELETE CASCADE ON UPDATE CASCADE
);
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
	attempts INTEGER NOT NULL, seen_at DATETIME, 
	CONSTRAINT pk_due PRIMARY KEY (task, subject_id), 
	CONSTRAINT fk_due_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "due" VALUES('schedule',1,1456074443980800010,'2026-01-03 19:00:00.000000',0,NULL,0,NULL);
INSERT INTO "due" VALUES('round',2,1456074443980800010,'2026-01-02 00:30:00.000000',5,NULL,0,NULL);
INSERT INTO "due" VALUES('round',3,1456074443980800010,'2026-01-02 02:00:00.000000',3,NULL,0,NULL);
INSERT INTO "due" VALUES('server',1456074443980800010,1456074443980800010,'2026-01-03 00:00:00.000000',0,NULL,0,NULL);
INSERT INTO "due" VALUES('round',4,1456074443980800010,'2026-01-02 00:00:00.000000',5,NULL,0,NULL);
INSERT INTO "due" VALUES('round',5,1456074443980800010,'2026-01-02 00:00:00.000000',4,NULL,0,NULL);
INSERT INTO "due" VALUES('round',6,1456074443980800010,'2026-01-02 00:00:00.000000',4,NULL,0,NULL);
INSERT INTO "due" VALUES('round',7,1456074443980800010,'2026-01-02 00:00:00.000000',3,NULL,0,NULL);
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
	catalogue_id VARCHAR, 
	batch_place INTEGER, 
	title VARCHAR NOT NULL, 
	year INTEGER, 
	aliases JSON NOT NULL, 
	other_names JSON NOT NULL, 
	tags JSON NOT NULL, 
	minutes INTEGER, 
	min_players INTEGER, 
	max_players INTEGER, 
	link VARCHAR, merged_into INTEGER, 
	CONSTRAINT fk_items_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "items" VALUES(1,1456074443980800010,'film',NULL,NULL,'Stalker',1979,'[]','[]','["sci-fi"]',161,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(2,1456074443980800010,'film',NULL,NULL,'Ronin',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(3,1456074443980800010,'film',NULL,0,'Heat',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(4,1456074443980800010,'film',NULL,1,'Alien',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(5,1456074443980800010,'film',NULL,2,'Amélie',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(6,1456074443980800010,'film',NULL,0,'Up',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(7,1456074443980800010,'film',NULL,1,'Cars',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(8,1456074443980800010,'film',NULL,0,'Kim',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES(9,1456074443980800010,'film',NULL,1,'Emma',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE known_items (
	id INTEGER NOT NULL, 
	holder_id BIGINT NOT NULL, 
	server_id BIGINT NOT NULL, 
	kind VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	catalogue_id VARCHAR, 
	look_ups_left INTEGER NOT NULL, 
	looked_up_at DATETIME, 
	title VARCHAR NOT NULL, 
	year INTEGER, 
	aliases JSON NOT NULL, 
	other_names JSON NOT NULL, 
	tags JSON NOT NULL, 
	minutes INTEGER, 
	min_players INTEGER, 
	max_players INTEGER, 
	link VARCHAR, blurb JSON, blurb_expires_at DATETIME, 
	CONSTRAINT pk_known_items PRIMARY KEY (id, holder_id), 
	CONSTRAINT fk_known_items_id FOREIGN KEY(id) REFERENCES items (id) ON DELETE CASCADE
);
INSERT INTO "known_items" VALUES(1,1456074443980800013,1456074443980800010,'film','stalker',NULL,0,NULL,'Stalker',1979,'[]','[]','["sci-fi"]',161,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "known_items" VALUES(2,1456074443980800017,1456074443980800010,'film','ronin',NULL,0,NULL,'Ronin',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "known_items" VALUES(3,1456074443980800013,1456074443980800010,'film','heat',NULL,0,NULL,'Heat',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "known_items" VALUES(4,1456074443980800013,1456074443980800010,'film','alien',NULL,0,NULL,'Alien',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "known_items" VALUES(5,1456074443980800013,1456074443980800010,'film','amelie',NULL,0,NULL,'Amélie',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "known_items" VALUES(6,1456074443980800013,1456074443980800010,'film','up',NULL,0,NULL,'Up',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "known_items" VALUES(7,1456074443980800013,1456074443980800010,'film','cars',NULL,0,NULL,'Cars',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "known_items" VALUES(8,1456074443980800013,1456074443980800010,'film','kim',NULL,0,NULL,'Kim',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "known_items" VALUES(9,1456074443980800013,1456074443980800010,'film','emma',NULL,0,NULL,'Emma',NULL,'[]','[]','[]',NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "ledger_lines" VALUES(1,1,'film',1,3,'{"winner": "3", "cost": 0.0, "shares": {"1456074443980800015": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800017": {"owed": 0.37037037037037035, "expected": 1.0, "satisfaction": 0.0, "cliff": 1.0, "felt": 2.0}}, "apparent": {"1456074443980800015": -0.16666666666666666, "1456074443980800016": -0.16666666666666666, "1456074443980800017": 0.33333333333333337}}','{"credit": {"1456074443980800015": -0.18518518518518515, "1456074443980800016": -0.18518518518518515, "1456074443980800017": 0.37037037037037035}, "mood": {"1456074443980800015": 0.0, "1456074443980800016": 0.0, "1456074443980800017": -0.125}, "habit": {"1456074443980800015": 0.25, "1456074443980800016": 0.25, "1456074443980800017": 0.25}, "purse": 0.325, "satisfaction": {"1456074443980800015": 1.0, "1456074443980800016": 1.0, "1456074443980800017": 0.625}, "awaiting": {"1456074443980800015": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}}, "apparent": {"1456074443980800015": -0.16666666666666666, "1456074443980800016": -0.16666666666666666, "1456074443980800017": 0.33333333333333337}}');
INSERT INTO "ledger_lines" VALUES(2,2,'(dates)',5,0,'{"winner": "0", "cost": 0.0, "shares": {"1456074443980800015": {"owed": 0.0, "expected": 5.0, "satisfaction": 1.0, "cliff": 0.0, "stake": 0.0, "least": 1.0, "felt": null}, "1456074443980800016": {"owed": 0.0, "expected": 5.0, "satisfaction": 1.0, "cliff": 0.0, "stake": 0.0, "least": 1.0, "felt": null}, "1456074443980800017": {"owed": 0.25, "expected": 1.0, "satisfaction": 0.0, "cliff": 0.0, "stake": 0.0, "least": 1.0, "felt": null}}, "apparent": {"1456074443980800015": 0.0, "1456074443980800016": 0.0, "1456074443980800017": 0.25}}','{"credit": {"1456074443980800015": 0.0, "1456074443980800016": 0.0, "1456074443980800017": 0.25}, "apparent": {"1456074443980800015": 0.0, "1456074443980800016": 0.0, "1456074443980800017": 0.25}, "mood": {"1456074443980800015": 0.0, "1456074443980800016": 0.0, "1456074443980800017": 0.0}, "habit": {"1456074443980800015": 0.0, "1456074443980800016": 0.0, "1456074443980800017": 0.0}, "corrected": {}, "purse": 0.325, "satisfaction": {"1456074443980800015": 1.0, "1456074443980800016": 1.0, "1456074443980800017": 0.5}, "awaiting": {"1456074443980800015": {"owed": 0.0, "expected": 5.0, "satisfaction": 1.0, "cliff": 0.0, "stake": 0.0, "least": 1.0, "felt": null}, "1456074443980800016": {"owed": 0.0, "expected": 5.0, "satisfaction": 1.0, "cliff": 0.0, "stake": 0.0, "least": 1.0, "felt": null}, "1456074443980800017": {"owed": 0.25, "expected": 1.0, "satisfaction": 0.0, "cliff": 0.0, "stake": 0.0, "least": 1.0, "felt": null}}}');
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
	pick INTEGER, holder_id BIGINT DEFAULT '0' NOT NULL, edited_from VARCHAR, suggested_by BIGINT, topped_up BOOLEAN DEFAULT 0 NOT NULL, owners JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_options PRIMARY KEY (round_id, item_id), 
	CONSTRAINT fk_options_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_options_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "options" VALUES(1,3,0,'Heat',NULL,NULL,NULL,NULL,0,1456074443980800013,NULL,NULL,0,'[]');
INSERT INTO "options" VALUES(1,4,1,'Alien',NULL,NULL,NULL,NULL,NULL,1456074443980800013,NULL,NULL,0,'[]');
INSERT INTO "options" VALUES(1,5,2,'Amélie',NULL,NULL,NULL,NULL,NULL,1456074443980800013,NULL,NULL,0,'[]');
INSERT INTO "options" VALUES(2,6,0,'Up',NULL,NULL,NULL,NULL,NULL,1456074443980800013,NULL,NULL,0,'[]');
INSERT INTO "options" VALUES(2,7,1,'Cars',NULL,NULL,NULL,NULL,NULL,1456074443980800013,NULL,NULL,0,'[]');
INSERT INTO "options" VALUES(3,8,0,'Kim',NULL,NULL,NULL,NULL,NULL,1456074443980800013,NULL,NULL,0,'[]');
INSERT INTO "options" VALUES(3,9,1,'Emma',NULL,NULL,NULL,NULL,NULL,1456074443980800013,NULL,NULL,0,'[]');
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
	answers JSON NOT NULL, 
	vetoes JSON NOT NULL, 
	vote BOOLEAN, 
	turn VARCHAR, pinged_for INTEGER, ticks JSON DEFAULT '[]' NOT NULL, shown JSON DEFAULT '[]' NOT NULL, reasons JSON DEFAULT '{}' NOT NULL, swayed JSON DEFAULT '{}' NOT NULL, questions INTEGER DEFAULT '0' NOT NULL, prompts INTEGER DEFAULT '0' NOT NULL, answered BOOLEAN DEFAULT 1 NOT NULL, away BOOLEAN DEFAULT 0 NOT NULL, dates JSON DEFAULT '{}' NOT NULL, position VARCHAR, first_position VARCHAR, objection VARCHAR, 
	CONSTRAINT pk_participants PRIMARY KEY (round_id, member_id), 
	CONSTRAINT fk_participants_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE, 
	CONSTRAINT fk_participants_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "participants" VALUES(1,1456074443980800015,1456074443980800010,0,'{"3": 5, "4": 3, "5": 1}','[]',NULL,'got their way',NULL,'[]','[]','{}','{}',0,0,1,0,'{}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(1,1456074443980800016,1456074443980800010,0,'{"3": 5, "4": 3, "5": 1}','[]',NULL,'got their way',NULL,'[]','[]','{}','{}',0,0,1,0,'{}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(1,1456074443980800017,1456074443980800010,0,'{"3": 1, "4": 2, "5": 5}','[]',NULL,'gave way',NULL,'[]','[]','{}','{}',0,0,1,0,'{}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(2,1456074443980800015,1456074443980800010,0,'{"6": 5, "7": 2}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(2,1456074443980800016,1456074443980800010,0,'{"6": 4, "7": 3}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(3,1456074443980800016,1456074443980800010,1,'{"8": 2, "9": 5}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(4,1456074443980800015,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{}','agree','agree',NULL);
INSERT INTO "participants" VALUES(4,1456074443980800016,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{}','agree','agree',NULL);
INSERT INTO "participants" VALUES(4,1456074443980800017,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,1,1,0,'{}','disagree','disagree',NULL);
INSERT INTO "participants" VALUES(5,1456074443980800015,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{"2026-01-10T19:00+00:00": "yes", "2026-01-11T19:00+00:00": "yes"}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(5,1456074443980800016,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{"2026-01-11T19:00+00:00": "yes"}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(5,1456074443980800017,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,1,'{"2026-01-10T19:00+00:00": "yes"}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(6,1456074443980800015,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{}','agree','agree',NULL);
INSERT INTO "participants" VALUES(6,1456074443980800016,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{}','agree','agree',NULL);
INSERT INTO "participants" VALUES(6,1456074443980800017,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,1,1,0,'{}','disagree','disagree',NULL);
INSERT INTO "participants" VALUES(7,1456074443980800015,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{"2026-01-17": "yes", "2026-01-18": "yes"}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(7,1456074443980800016,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{"2026-01-18": "yes"}',NULL,NULL,NULL);
INSERT INTO "participants" VALUES(7,1456074443980800017,1456074443980800010,0,'{}','[]',NULL,NULL,NULL,'[]','[]','{}','{}',0,0,1,0,'{"2026-01-17": "yes"}',NULL,NULL,NULL);
CREATE TABLE "past_options" (
	round_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	club_id INTEGER NOT NULL, 
	won BOOLEAN NOT NULL, 
	turned_down BOOLEAN NOT NULL, 
	CONSTRAINT pk_outings PRIMARY KEY (round_id, item_id), 
	CONSTRAINT fk_outings_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_outings_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE
);
INSERT INTO "past_options" VALUES(1,3,1,1,0);
INSERT INTO "past_options" VALUES(1,4,1,0,0);
INSERT INTO "past_options" VALUES(1,5,1,0,0);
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
INSERT INTO "posts" VALUES(11,4,'card',1456074443980800020,NULL,NULL,0,'2026-01-02 00:00:00.000000',NULL);
INSERT INTO "posts" VALUES(12,5,'card',1456074443980800020,NULL,NULL,0,'2026-01-02 00:00:00.000000',NULL);
INSERT INTO "posts" VALUES(13,6,'card',1456074443980800020,NULL,NULL,0,'2026-01-02 00:00:00.000000',NULL);
INSERT INTO "posts" VALUES(14,7,'card',1456074443980800020,NULL,NULL,0,'2026-01-02 00:00:00.000000',NULL);
CREATE TABLE "proposals" (
	round_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	winners JSON NOT NULL, 
	rejected BOOLEAN NOT NULL, 
	facts JSON NOT NULL, 
	entries JSON NOT NULL, 
	briefs JSON NOT NULL, 
	rule VARCHAR(16) DEFAULT 'SILENCE' NOT NULL, 
	lapsed BOOLEAN DEFAULT 0 NOT NULL, 
	turn_of JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_proposals PRIMARY KEY (round_id, number), 
	CONSTRAINT fk_proposals_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "proposals" VALUES(1,1,'[3]',0,'{"seed": 1, "options": [{"id": "3", "name": "Heat", "minutes": null, "cause": null}, {"id": "4", "name": "Alien", "minutes": null, "cause": null}, {"id": "5", "name": "Am\u00e9lie", "minutes": null, "cause": null}], "winners": ["3"], "runner_up": "4", "tallied": ["3", "4"], "participants": 3, "open_answers": 3, "voices": {"1456074443980800015": {"name": "Ana", "levels": {"3": "love", "4": "fine"}, "turn": "got their way"}, "1456074443980800016": {"name": "Bo", "levels": {"3": "love", "4": "fine"}, "turn": "got their way"}, "1456074443980800017": {"name": "Cy", "levels": {"3": "hate", "4": "dislike"}, "turn": "gave way"}}, "factors": [], "debated": true}','{"3": {"winner": "3", "cost": 0.0, "shares": {"1456074443980800015": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": -0.18518518518518515, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800017": {"owed": 0.37037037037037035, "expected": 1.0, "satisfaction": 0.0, "cliff": 1.0, "felt": null}}}}','{"1456074443980800015": {"answers": "531", "seen": {}, "turn": "got their way"}, "1456074443980800016": {"answers": "531", "seen": {}, "turn": "got their way"}, "1456074443980800017": {"answers": "125", "seen": {}, "turn": "gave way"}}','SILENCE',0,'[]');
INSERT INTO "proposals" VALUES(2,1,'[6]',0,'{"seed": 2, "options": [{"id": "6", "name": "Up", "minutes": null, "cause": null}, {"id": "7", "name": "Cars", "minutes": null, "cause": null}], "winners": ["6"], "runner_up": "7", "tallied": ["6", "7"], "participants": 2, "open_answers": 2, "voices": {"1456074443980800015": {"name": "Ana", "levels": {"6": "love", "7": "dislike"}, "turn": "got their way"}, "1456074443980800016": {"name": "Bo", "levels": {"6": "like", "7": "fine"}, "turn": "got their way"}}, "factors": [], "debated": true}','{"6": {"winner": "6", "cost": 0.0, "shares": {"1456074443980800015": {"owed": 0.0, "expected": 5.0, "satisfaction": 1.0, "cliff": 1.0, "felt": null}, "1456074443980800016": {"owed": 0.0, "expected": 4.0, "satisfaction": 1.0, "cliff": 0.0, "felt": null}}}}','{"1456074443980800015": {"answers": "52", "seen": {}, "turn": "got their way"}, "1456074443980800016": {"answers": "43", "seen": {}, "turn": "got their way"}}','SILENCE',0,'[]');
INSERT INTO "proposals" VALUES(4,1,'[]',0,'{"findings": {"carried": true, "voters": 3, "tally": {"agree": 2, "disagree": 1, "abstain": 0, "block": 0}, "adopted": [], "scores": {}, "unshown": 0, "subject": "motion", "sides": [2, 1], "changed": 0, "cases": {"case 2": {"strength": 0.75, "overall": [2, 2], "sides": [[1, 1], [1, 1]], "answered": false}}}, "closed_early": true, "people": [1456074443980800015, 1456074443980800016, 1456074443980800017]}','{}','{}','NO_POLL',0,'[]');
INSERT INTO "proposals" VALUES(5,1,'[]',0,'{"ranking": ["2026-01-11T19:00+00:00"], "ground": "needed", "turn_of": [], "answered": [1456074443980800015, 1456074443980800016, 1456074443980800017], "chosen": false}','{}','{}','NO_POLL',0,'[]');
CREATE TABLE ratings (
	server_id BIGINT NOT NULL, 
	member_id BIGINT NOT NULL, 
	item_id INTEGER NOT NULL, 
	round_id INTEGER NOT NULL, 
	stars DOUBLE NOT NULL, 
	by_reaction BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, holder_id BIGINT DEFAULT '0' NOT NULL, imported DOUBLE, 
	CONSTRAINT pk_ratings PRIMARY KEY (server_id, member_id, item_id, round_id), 
	CONSTRAINT fk_ratings_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_ratings_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "ratings" VALUES(1456074443980800010,1456074443980800017,2,0,2.0,0,'2026-01-01 00:00:00.000000',1456074443980800017,2.0);
INSERT INTO "ratings" VALUES(1456074443980800010,1456074443980800017,3,1,2.0,1,'2026-01-02 00:00:00.000000',1456074443980800013,NULL);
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
	feedback_at DATETIME, quiet_at DATETIME, unanswered BOOLEAN DEFAULT 0 NOT NULL, may_be_cited BOOLEAN DEFAULT 0 NOT NULL, feedback_in_reply BOOLEAN DEFAULT 0 NOT NULL, edited_from VARCHAR, shape VARCHAR(16) DEFAULT 'PICK' NOT NULL, event_day DATE, follows_id INTEGER, drawn BOOLEAN DEFAULT 0 NOT NULL, top_up_due BOOLEAN DEFAULT 0 NOT NULL, slots JSON DEFAULT '[]' NOT NULL, needed JSON DEFAULT '[]' NOT NULL, time_zone VARCHAR, amendments JSON DEFAULT '[]' NOT NULL, details VARCHAR, voting_rule VARCHAR, quorum INTEGER, voters_id BIGINT, carried BOOLEAN, 
	CONSTRAINT fk_rounds_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_rounds_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "rounds" VALUES(1,1456074443980800010,1,1456074443980800013,1456074443980800015,'ASKED','film','What shall we watch?',1,0,'[]','SETTLED',NULL,0,6,'2026-01-01 00:00:00.000000','2026-01-01 02:00:00.000000',NULL,'2026-01-01 00:30:00.000000','2026-01-01 00:00:00.000000','2026-01-02 00:00:00.000000',NULL,0,0,0,NULL,'PICK',NULL,NULL,0,0,'[]','[]',NULL,'[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(2,1456074443980800010,1,1456074443980800013,1456074443980800015,'ASKED','film','What shall we watch?',1,0,'[]','PROPOSED',NULL,0,4,'2026-01-02 00:00:00.000000','2026-01-02 02:00:00.000000',NULL,'2026-01-02 00:30:00.000000',NULL,NULL,NULL,0,0,0,NULL,'PICK',NULL,NULL,0,0,'[]','[]',NULL,'[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(3,1456074443980800010,1,1456074443980800013,1456074443980800015,'ASKED','film','What shall we watch?',1,0,'[]','OPEN',NULL,0,2,'2026-01-02 00:00:00.000000','2026-01-02 02:00:00.000000',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,'PICK',NULL,NULL,0,0,'[]','[]',NULL,'[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(4,1456074443980800010,2,1456074443980800020,1456074443980800015,'ASKED','(motion)','Shall we buy a projector?',1,0,'[]','SETTLED',NULL,0,7,'2026-01-02 00:00:00.000000','2026-01-03 00:00:00.000000',NULL,NULL,'2026-01-02 00:00:00.000000',NULL,NULL,0,1,0,NULL,'MOTION',NULL,NULL,0,0,'[]','[]',NULL,'[]','For the coming year.','two-thirds',3,NULL,1);
INSERT INTO "rounds" VALUES(5,1456074443980800010,2,1456074443980800020,1456074443980800015,'ASKED','(dates)','When shall we meet?',1,0,'[]','SETTLED',NULL,0,6,'2026-01-02 00:00:00.000000','2026-01-04 00:00:00.000000','2026-01-11 19:00:00.000000',NULL,'2026-01-02 00:00:00.000000',NULL,NULL,0,1,0,NULL,'DATE',NULL,NULL,0,0,'["2026-01-10T19:00+00:00", "2026-01-11T19:00+00:00"]','[1456074443980800016]','Europe/Lisbon','[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(6,1456074443980800010,2,1456074443980800020,1456074443980800015,'ASKED','(motion)','Shall we meet weekly?',1,0,'[]','OPEN',NULL,0,4,'2026-01-02 00:00:00.000000','2026-01-03 00:00:00.000000',NULL,NULL,NULL,NULL,NULL,0,1,0,NULL,'MOTION',NULL,NULL,0,0,'[]','[]',NULL,'[]','For the coming year.','two-thirds',3,NULL,NULL);
INSERT INTO "rounds" VALUES(7,1456074443980800010,2,1456074443980800020,1456074443980800015,'ASKED','(dates)','When shall we meet?',1,0,'[]','OPEN',NULL,0,3,'2026-01-02 00:00:00.000000','2026-01-04 00:00:00.000000',NULL,NULL,NULL,NULL,NULL,0,1,0,NULL,'DATE',NULL,NULL,0,0,'["2026-01-17", "2026-01-18"]','[1456074443980800016]','Europe/Lisbon','[]',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE schedules (
	club_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	home_id BIGINT NOT NULL, 
	words VARCHAR NOT NULL, 
	first_day DATE NOT NULL, 
	lead_minutes INTEGER NOT NULL, 
	skipped JSON NOT NULL, 
	paused BOOLEAN NOT NULL, 
	unanswered INTEGER NOT NULL, channel_lost BOOLEAN DEFAULT 0 NOT NULL, makes_events BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_schedules PRIMARY KEY (club_id), 
	CONSTRAINT fk_schedules_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE
);
INSERT INTO "schedules" VALUES(1,1456074443980800013,1456074443980800013,'every Monday at 19:00','2026-01-05',2880,'[]',0,0,0,0);
CREATE TABLE seats (
	club_id INTEGER NOT NULL, 
	member_id BIGINT NOT NULL, 
	server_id BIGINT NOT NULL, 
	CONSTRAINT pk_seats PRIMARY KEY (club_id, member_id), 
	CONSTRAINT fk_seats_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_seats_server_id_member_id FOREIGN KEY(server_id, member_id) REFERENCES members (server_id, id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES(1,1456074443980800015,1456074443980800010);
CREATE TABLE server_events (
	round_id INTEGER NOT NULL, 
	server_id BIGINT NOT NULL, 
	wanted BOOLEAN NOT NULL, 
	event_id BIGINT, 
	digest VARCHAR, 
	CONSTRAINT pk_server_events PRIMARY KEY (round_id), 
	CONSTRAINT fk_server_events_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
CREATE TABLE servers (
	id BIGINT NOT NULL, 
	settings JSON NOT NULL, 
	taste_version INTEGER NOT NULL, 
	removed_at DATETIME, 
	served JSON NOT NULL, leapt_from DATETIME, leapt_to DATETIME, deletes_after DATETIME, 
	CONSTRAINT pk_servers PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES(1456074443980800010,'{"round_length": "PT2H"}',8,NULL,'{"1456436831846400001": "9fa19319", "1456436831846400003": "0bf7cdbe", "1456436831846400006": "1741e8bd", "1456436831846400009": "3e3b1642", "1456436831846400011": "6835c8f9", "1456436831846400018": "eba3c54b", "1456436831846400021": "b830d70e", "1456436831846400027": "374e6231", "1456436831846400028": "9095d550"}',NULL,NULL,NULL);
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
CREATE INDEX ix_members_server_id ON members (server_id);
CREATE INDEX ix_pack_marks_mark ON pack_marks (mark);
CREATE INDEX ix_backlog_entries_item_id ON backlog_entries (item_id);
CREATE INDEX ix_channels_club_id ON channels (club_id);
CREATE INDEX ix_channels_server_id ON channels (server_id);
CREATE INDEX ix_drafts_server_id_member_id ON drafts (server_id, member_id);
CREATE INDEX ix_founders_server_id_member_id ON founders (server_id, member_id);
CREATE INDEX ix_item_marks_server_id_mark ON item_marks (server_id, mark);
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
CREATE INDEX ix_known_items_server_id_holder_id_kind ON known_items (server_id, holder_id, kind);
CREATE INDEX ix_known_items_server_id_look_ups_left ON known_items (server_id, look_ups_left);
CREATE INDEX ix_due_seen_at ON due (seen_at);
CREATE INDEX ix_past_options_club_id_item_id ON past_options (club_id, item_id);
CREATE INDEX ix_past_options_club_id_round_id ON past_options (club_id, round_id);
CREATE INDEX ix_past_options_item_id ON past_options (item_id);
CREATE INDEX ix_rounds_follows_id ON rounds (follows_id);
CREATE INDEX ix_copies_server_id_member_id ON copies (server_id, member_id);
CREATE INDEX ix_server_events_server_id ON server_events (server_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('clubs',2);
INSERT INTO "sqlite_sequence" VALUES('items',9);
INSERT INTO "sqlite_sequence" VALUES('rounds',7);
INSERT INTO "sqlite_sequence" VALUES('posts',14);
INSERT INTO "sqlite_sequence" VALUES('ledger_lines',2);
INSERT INTO "sqlite_sequence" VALUES('cases',3);
INSERT INTO "sqlite_sequence" VALUES('drafts',1);
COMMIT;
