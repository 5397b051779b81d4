-- Written by `battleship run` at e5d314f: a live duel, knockout, race, daily, computer game and puzzle,
-- a finished rated duel, daily and puzzle, and a web session.
BEGIN TRANSACTION;
CREATE TABLE achievement_scans (
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_achievement_scans PRIMARY KEY (player_id), 
	CONSTRAINT fk_achievement_scans_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "achievement_scans" VALUES(700000000000000001);
INSERT INTO "achievement_scans" VALUES(700000000000000002);
CREATE TABLE achievements (
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	earned_in BIGINT, 
	earned_at BIGINT NOT NULL, 
	CONSTRAINT pk_achievements PRIMARY KEY (player_id, name), 
	CONSTRAINT fk_achievements_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "achievements" VALUES(700000000000000001,'duel_won',1885988262864167316,1798618567);
INSERT INTO "achievements" VALUES(700000000000000001,'first_win',1885988262864167316,1798618567);
INSERT INTO "achievements" VALUES(700000000000000001,'no_ship_lost',1885988262864167316,1798618567);
INSERT INTO "achievements" VALUES(700000000000000002,'first_win',1885988271138099726,1798618575);
INSERT INTO "achievements" VALUES(700000000000000002,'under_par',1885988271138099726,1798618575);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE bans (
	guild_id BIGINT NOT NULL, 
	digest TEXT NOT NULL, 
	player_id BIGINT, 
	banned_at BIGINT NOT NULL, 
	CONSTRAINT pk_bans PRIMARY KEY (guild_id, digest), 
	CONSTRAINT fk_bans_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE SET NULL
)
 WITHOUT ROWID

;
CREATE TABLE boards (
	game_id BIGINT NOT NULL, 
	seat SMALLINT NOT NULL, 
	player_id BIGINT, 
	channel_id BIGINT, 
	slot SMALLINT, 
	focused_at INTEGER NOT NULL, 
	ready BOOLEAN NOT NULL, 
	hinted BOOLEAN NOT NULL, 
	aim TEXT NOT NULL, 
	day INTEGER, 
	ended_at BIGINT, channel_guild_id BIGINT, arranged BOOLEAN DEFAULT 0 NOT NULL, called BOOLEAN DEFAULT 0 NOT NULL, holds_channel BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_boards PRIMARY KEY (game_id, seat), 
	CONSTRAINT ck_boards_slot CHECK (slot BETWEEN 0 AND 10), 
	CONSTRAINT fk_boards_games FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_boards_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE SET NULL
)
 WITHOUT ROWID

;
INSERT INTO "boards" VALUES(1885988262864167316,0,700000000000000001,NULL,NULL,0,1,0,'',NULL,1798618567,NULL,0,0,0);
INSERT INTO "boards" VALUES(1885988262864167316,1,700000000000000002,NULL,NULL,1,1,0,'',NULL,1798618567,NULL,0,0,0);
INSERT INTO "boards" VALUES(1885988263418309193,0,700000000000000001,810000000000000001,0,0,1,0,'',NULL,NULL,796917760000000000,1,0,0);
INSERT INTO "boards" VALUES(1885988263418309193,1,700000000000000002,810000000000000001,0,1,1,0,'',NULL,NULL,796917760000000000,1,1,0);
INSERT INTO "boards" VALUES(1885988263624670095,0,700000000000000003,1587746095482536054,NULL,0,1,0,'',NULL,NULL,796917760000000000,1,1,0);
INSERT INTO "boards" VALUES(1885988263624670095,1,700000000000000004,1587746095482536054,NULL,0,1,0,'',NULL,NULL,796917760000000000,1,0,0);
INSERT INTO "boards" VALUES(1885988270918537070,0,700000000000000001,810000000000000003,NULL,1,0,0,'',NULL,NULL,796917760000000000,0,0,0);
INSERT INTO "boards" VALUES(1885988270918537070,1,NULL,NULL,NULL,0,0,0,'',NULL,NULL,NULL,0,0,0);
INSERT INTO "boards" VALUES(1885988271138099726,0,700000000000000002,NULL,NULL,1,0,0,'',20817,1798618575,NULL,0,0,0);
INSERT INTO "boards" VALUES(1885988271138099726,1,NULL,NULL,NULL,0,0,0,'',20817,1798618575,NULL,0,0,0);
INSERT INTO "boards" VALUES(1885988271298665420,0,700000000000000001,810000000000000004,10,1,0,0,'',20817,NULL,796917760000000000,0,0,0);
INSERT INTO "boards" VALUES(1885988271298665420,1,NULL,NULL,NULL,0,0,0,'',20817,NULL,NULL,0,0,0);
INSERT INTO "boards" VALUES(1885988271326290508,0,700000000000000001,810000000000000005,1,1,0,0,'',NULL,NULL,796917760000000000,0,0,1);
INSERT INTO "boards" VALUES(1885988271326290508,1,NULL,NULL,NULL,0,0,0,'',NULL,NULL,NULL,0,0,0);
CREATE TABLE entrants (
	id INTEGER NOT NULL, 
	tournament_id BIGINT NOT NULL, 
	player_id BIGINT, 
	is_out BOOLEAN DEFAULT 0 NOT NULL, 
	seed SMALLINT, 
	played SMALLINT NOT NULL, 
	sunk SMALLINT NOT NULL, 
	guesses INTEGER NOT NULL, 
	last_sunk_at BIGINT NOT NULL, 
	game_id BIGINT, 
	CONSTRAINT pk_entrants PRIMARY KEY (id), 
	CONSTRAINT fk_entrants_tournaments FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_entrants_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE SET NULL
);
INSERT INTO "entrants" VALUES(1885988263571073749,1885988263532973966,700000000000000003,0,1,0,0,0,0,NULL);
INSERT INTO "entrants" VALUES(1885988263591237312,1885988263532973966,700000000000000004,0,2,0,0,0,0,NULL);
INSERT INTO "entrants" VALUES(1885988268058470020,1885988268028524369,700000000000000001,0,NULL,0,0,0,0,1885988270918537070);
INSERT INTO "entrants" VALUES(1885988268072220196,1885988268028524369,700000000000000002,0,NULL,0,0,0,0,NULL);
CREATE TABLE erasures (
	game_id INTEGER NOT NULL, 
	CONSTRAINT pk_erasures PRIMARY KEY (game_id), 
	CONSTRAINT fk_erasures_games FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE games (
	id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	opponent TEXT NOT NULL, 
	rows SMALLINT NOT NULL, 
	cols SMALLINT NOT NULL, 
	fleet TEXT NOT NULL, 
	origin SMALLINT NOT NULL, 
	turns TEXT NOT NULL, 
	spacing BOOLEAN NOT NULL, 
	first_seat SMALLINT NOT NULL, 
	guild_id BIGINT, 
	public BOOLEAN NOT NULL, 
	salt TEXT NOT NULL, 
	status TEXT NOT NULL, 
	ending TEXT, 
	winner SMALLINT, 
	created_at BIGINT NOT NULL, 
	turn_s INTEGER, 
	deadline BIGINT, 
	reminded BOOLEAN NOT NULL, 
	due_at BIGINT, 
	message_channel_id BIGINT, 
	message_id BIGINT, 
	rematch_id BIGINT, 
	rated BOOLEAN DEFAULT 0 NOT NULL, message_guild_id BIGINT, tournament_id BIGINT, 
	CONSTRAINT pk_games PRIMARY KEY (id)
);
INSERT INTO "games" VALUES(1885988262864167316,72,'duel',10,10,'classic',1,'alternate',0,1,796917760000000000,1,'','finished','sunk',0,1798618567,600,1798619167,0,NULL,810000000000000001,1587746094589149277,NULL,1,796917760000000000,NULL);
INSERT INTO "games" VALUES(1885988263418309193,11,'duel',3,3,'2',1,'alternate',0,1,796917760000000000,1,'','live',NULL,NULL,1798618567,86400,1798704972,0,1798683372,810000000000000001,1587746095117631596,NULL,0,796917760000000000,NULL);
INSERT INTO "games" VALUES(1885988263624670095,10,'duel',3,3,'2',1,'alternate',0,0,796917760000000000,1,'','live',NULL,NULL,1798618568,86400,1798704972,0,1798683372,1587746095482536054,1587746113102807172,NULL,0,796917760000000000,1885988263532973966);
INSERT INTO "games" VALUES(1885988270918537070,1,'solo',3,3,'2',1,'alternate',0,0,796917760000000000,0,'21112677fb66672f66a3204ba67d88ce','live',NULL,NULL,1798618575,NULL,NULL,0,NULL,NULL,NULL,NULL,0,NULL,1885988268028524369);
INSERT INTO "games" VALUES(1885988271138099726,22,'daily',10,10,'classic',1,'alternate',0,0,796917760000000000,0,'b26482221278bd1d5afb5ae70dfc0203','finished','sunk',0,1798618575,NULL,NULL,0,NULL,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "games" VALUES(1885988271298665420,4,'daily',10,10,'classic',1,'alternate',0,0,796917760000000000,0,'a14c84cf16870df432c25784802a8f1c','live',NULL,NULL,1798618575,NULL,NULL,0,NULL,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "games" VALUES(1885988271326290508,1,'normal',4,4,'3',1,'alternate',0,0,796917760000000000,0,'86dc4f26c53cdb7533cd99aef3b6b065','live',NULL,NULL,1798618575,NULL,NULL,0,NULL,NULL,NULL,NULL,0,NULL,NULL);
CREATE TABLE installation (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_installation PRIMARY KEY (name)
);
INSERT INTO "installation" VALUES('registered commands','0dc88283badb573f7eafab4db3e412ea9d6c6f5076e09c7fea387d7a892b32cc');
INSERT INTO "installation" VALUES('last tick of shard 0/1','1798618580');
INSERT INTO "installation" VALUES('daily secret','08b354d1c57173fc4410cf73c8584e55');
CREATE TABLE jobs (
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	due_at BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	payload JSON NOT NULL, 
	player_id BIGINT, 
	game_id BIGINT, 
	serial BIGINT NOT NULL, 
	attempts INTEGER NOT NULL, 
	CONSTRAINT pk_jobs PRIMARY KEY (kind, "key"), 
	CONSTRAINT fk_jobs_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_jobs_games FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "jobs" VALUES('prune','',1798640167,0,'{}',NULL,NULL,1680501723626645891,0);
INSERT INTO "jobs" VALUES('notice','1885988262864167316:turn',1798618592,796917760000000000,'{"news": "your_turn", "seat": 0, "moment": "live:33", "channel_id": 810000000000000001, "at": 1798618592}',700000000000000001,1885988262864167316,1247216670572760413,0);
INSERT INTO "jobs" VALUES('clock','1885988263418309193',1798683372,796917760000000000,'{}',NULL,1885988263418309193,1167715182605684196,0);
INSERT INTO "jobs" VALUES('notice','1885988263418309193:1',1798618592,796917760000000000,'{"news": "rival_ready", "seat": 1, "moment": "placing:0", "channel_id": 810000000000000001, "at": 1798618592}',700000000000000002,1885988263418309193,2545112560544290086,0);
INSERT INTO "jobs" VALUES('notice','1885988263418309193:turn',1798618592,796917760000000000,'{"news": "your_turn", "seat": 1, "moment": "live:2", "channel_id": 810000000000000001, "at": 1798618592}',700000000000000002,1885988263418309193,52287338207241251,0);
INSERT INTO "jobs" VALUES('clock','1885988263624670095',1798683372,796917760000000000,'{}',NULL,1885988263624670095,3427658819037620113,0);
INSERT INTO "jobs" VALUES('notice','1885988263624670095:1',1798618597,796917760000000000,'{"news": "rival_ready", "seat": 1, "moment": "placing:0", "channel_id": 1587746095482536054, "at": 1798618597}',700000000000000004,1885988263624670095,128935897953016079,0);
INSERT INTO "jobs" VALUES('notice','1885988263624670095:turn',1798618597,796917760000000000,'{"news": "your_turn", "seat": 0, "moment": "live:2", "channel_id": 1587746095482536054, "at": 1798618597}',700000000000000003,1885988263624670095,3711496413759683064,0);
INSERT INTO "jobs" VALUES('tournament','1885988268028524369',1798877772,796917760000000000,'{}',NULL,NULL,3559353123094359431,0);
CREATE TABLE open_retries (
	player_id INTEGER NOT NULL, 
	game_id BIGINT NOT NULL, 
	number SMALLINT NOT NULL, 
	CONSTRAINT pk_open_retries PRIMARY KEY (player_id), 
	CONSTRAINT fk_open_retries_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	style TEXT DEFAULT 'text' NOT NULL, style_chosen BOOLEAN DEFAULT 0 NOT NULL, notices TEXT, language TEXT, locale TEXT, 
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES(700000000000000001,'Ann','text',0,NULL,NULL,'en-US');
INSERT INTO "players" VALUES(700000000000000002,'Bob','text',0,NULL,NULL,'en-US');
INSERT INTO "players" VALUES(700000000000000003,'Cat','text',0,NULL,NULL,'en-US');
INSERT INTO "players" VALUES(700000000000000004,'Dan','text',0,NULL,NULL,'en-US');
CREATE TABLE posts (
	game_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	is_board BOOLEAN DEFAULT 0 NOT NULL, 
	seat SMALLINT, 
	moment TEXT NOT NULL, 
	news TEXT NOT NULL, 
	CONSTRAINT pk_posts PRIMARY KEY (game_id, message_id), 
	CONSTRAINT fk_posts_games FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "posts" VALUES(1885988263418309193,1587746095117631596,810000000000000001,1,1,'live:2','');
INSERT INTO "posts" VALUES(1885988263624670095,1587746113102807172,1587746095482536054,1,0,'live:2','');
CREATE TABLE puzzle_standings (
	guild_id BIGINT NOT NULL, 
	season INTEGER NOT NULL, 
	player_id BIGINT NOT NULL, 
	points INTEGER NOT NULL, 
	tries INTEGER NOT NULL, 
	rated_at BIGINT NOT NULL, 
	CONSTRAINT pk_puzzle_standings PRIMARY KEY (guild_id, season, player_id), 
	CONSTRAINT fk_puzzle_standings_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "puzzle_standings" VALUES(796917760000000000,1,700000000000000001,1335,1,1798618575);
CREATE TABLE puzzle_tries (
	player_id BIGINT NOT NULL, 
	puzzle_id BIGINT NOT NULL, 
	answered_at BIGINT, 
	cell SMALLINT, 
	change SMALLINT, 
	CONSTRAINT pk_puzzle_tries PRIMARY KEY (player_id, puzzle_id), 
	CONSTRAINT fk_puzzle_tries_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_puzzle_tries_rated_puzzles FOREIGN KEY(puzzle_id) REFERENCES rated_puzzles (id)
)
 WITHOUT ROWID

;
INSERT INTO "puzzle_tries" VALUES(700000000000000001,4207359022739858,NULL,NULL,NULL);
INSERT INTO "puzzle_tries" VALUES(700000000000000001,3241607378592497051,1798618575,74,135);
CREATE TABLE puzzles (
	day INTEGER NOT NULL, 
	layout TEXT NOT NULL, 
	par SMALLINT NOT NULL, 
	CONSTRAINT pk_puzzles PRIMARY KEY (day)
);
INSERT INTO "puzzles" VALUES(20817,'B3h A2v E7v E2v C7h',34);
CREATE TABLE rated_puzzles (
	id INTEGER NOT NULL, 
	position TEXT NOT NULL, 
	theme TEXT NOT NULL, 
	points DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	CONSTRAINT pk_rated_puzzles PRIMARY KEY (id)
);
INSERT INTO "rated_puzzles" VALUES(4207359022739858,'...%.%%%%%%%%..%%...%..%.2%%.%%.%%%2..%%...1.2....%%%1..%%%%%..1.4%%%%...1%4%%%.%%%00000%%%..%%%%.%%','last_ship',1374.0,150.0);
INSERT INTO "rated_puzzles" VALUES(19770104219470773,'.%.......%%2%.....%..2.........2.....3.....%.%%3..0......3%..........%..%...%............%........%.','wounded',1318.0,150.0);
INSERT INTO "rated_puzzles" VALUES(37219794911448311,'......................%...................%...%........4....%....4%...%2..1111....%..%.....%........','wounded',1100.0,150.0);
INSERT INTO "rated_puzzles" VALUES(221122894668419888,'%.%%%%..%%..%%%%%%%%%.%%%.%%%.%%%%.%0%%%%%....0...%%%%%%0%%%%.%.440.%%%.%..%0..3%.%.%%%%.3%%%%1111%3','last_ship',1263.0,150.0);
INSERT INTO "rated_puzzles" VALUES(315772109070559915,'.....2.....%..%2.........2..0%...%.%..0.........0.%......%0.........0%........%..%.......%......1..%','wounded',1173.0,150.0);
INSERT INTO "rated_puzzles" VALUES(373657737315977534,'%3.%%%%.%%%3%%%%%%...3..%%%%.%%1%%0%.%%%%1..0%%..%%1.%0%%%.%.1%%0%%%%%%%%%0%%%%%.%%222%%..%%.%%..%%%','last_ship',1278.0,150.0);
INSERT INTO "rated_puzzles" VALUES(387736151122976645,'.......222.44.....%.%...0...........%..%.....%%.%....%333..1.........1.........1.........1.......%..','wounded',1280.0,150.0);
INSERT INTO "rated_puzzles" VALUES(465546394733672867,'%.%%%.%.%..%%00000.%%.%%%.%.%..%.%%%.%.%%.333%%.%....%%1.%..%.%.%1%.%..222%1...%%.%%%1%.%..%.%.%.%.%','last_ship',1270.0,150.0);
INSERT INTO "rated_puzzles" VALUES(717344446772251166,'.%.%.%.%.%0.%.%.%.%.0%.%.%.%.%0.%.%.%.%.0%.%.%.%%%0...%.%%2%.%.%.3.12%%.%.%3.12..%.%.3.1.%%...%.%1%.','last_ship',1329.0,150.0);
INSERT INTO "rated_puzzles" VALUES(750837097213871576,'%.%.....%..%.4...%.....4.......%.......%..............0....%.%%201%...3332.1.........1.....%...1%...','touching',1281.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1127738885810896198,'..%%%.%...%.%%1.%.%..%.%1..%.%...%1.%2%.%%..1..2%.%%%..%%2%%%%.%%%4%%%%000004%%%..%%%.%.%.%.%%%%%..%','last_ship',1337.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1164215026562347884,'.%..%.%......%333%......%%%%%%.00000%%.%%.%.%%%%.%%.%%.%.44.%..%.%.....%1111%.%%%.%%%.%%.%..%..%.%%.','last_ship',1322.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1434857190062119018,'%................%.%..%..........%.................%..%.....0.222.%........3.%....%..3.....%...3....','wounded',1231.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1451685199979185208,'...2......%%%.........%...%...%..%%....%....%%..%.%..%.%..1.....%%..1.44333%.%1%.%.%%%..1%%......%%%','wounded',1185.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1497060872235095091,'.%%%.%........1......%..0........%0.........0......%3%0.......3....%.%..3..........%...%....%%...%..','touching',1236.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1577490595431124491,'.%.%.%.%0%%.%...%.0..%.%...%0%%.%.%.%%0%.%.%.%.%02%...%..3%2.%.%.%%312%.%.%.%31%.%.%.%.%1%%.%.%.%.1.','last_ship',1294.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1609248100418173716,'333%.%.%.%%%2.%.%.%..%2%.%.%.1%.2.%.%.%1.%%%...%%1%.%.%...%1.%.%.%.%.%%...%%%.%..%.%%00000%.%.%.%.%.','last_ship',1232.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1691678283818640966,'..%%1111%.....%.%.%.........%%.333.%.4....%....0.......%.%...%%.%..%.%.....%......%...%....%%...%...','touching',1255.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1730256700523789984,'..................3.......%.3....0...%3..%.1....%............................%..%..%................','touching',1364.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1821164579040345666,'%.%%.%....%00000%%%...%.%.%....%%%.%......%.%.%...%%..%%.%%.%.%%333222%%%...%..%%.%..%%%..%...44%...','last_ship',1220.0,150.0);
INSERT INTO "rated_puzzles" VALUES(1846901304466790129,'.....................00000%..................................%.........1.........4..................','touching',1081.0,150.0);
INSERT INTO "rated_puzzles" VALUES(2097728701956264928,'.....%%%.%.%....%..%...%......%.%..%%%%...........%%.41%....%..4..%.%%..%...........%00000..%%.%%%..','wounded',1079.0,150.0);
INSERT INTO "rated_puzzles" VALUES(2278273976997024775,'.%.%.%.%.%%.%.%.%.%.00000%...%%.%%%.%.%.2%.%.%.%.%2.%.%.%.%12%.%.%...1%.%.333.%1.%.%.%.%.1%.%...%.%.','last_ship',1270.0,150.0);
INSERT INTO "rated_puzzles" VALUES(2491348483309045616,'...%.%.%.%........%.%00000.%.2%%%.%....2...3.%.%.2%.%3%.%%%%..%3%%.44.%.%%%...%..%.%.%.%.%%.....%.%.','last_ship',1386.0,150.0);
INSERT INTO "rated_puzzles" VALUES(2605805725686139512,'%%.%.%.%.%44..222.%......%.%.%....%.%......%3%.%..%...3.1111.%..3%.%.%..%...%........%....%.%.%.%.%.','last_ship',1377.0,150.0);
INSERT INTO "rated_puzzles" VALUES(2686999845363525605,'..........%.%..............%........4%.......%40..%...%.%0.........0.........0%........0.%%.2.......','wounded',1068.0,150.0);
INSERT INTO "rated_puzzles" VALUES(2702779626074016431,'%......%....%.%%...%.........4.%%%%.%%%4.%%..%%%%%%2%%00000%.2.%%%%.%..2%%%..333%%.%..%%%%%..%%%.%.%','last_ship',1386.0,150.0);
INSERT INTO "rated_puzzles" VALUES(2957170123465035606,'%..%.%.%%.%..%%%%%.%...%...1....3.%%%1%.%.%....1..%...%%.1..%......%..4%.....%%.4....%...%..........','wounded',1259.0,150.0);
INSERT INTO "rated_puzzles" VALUES(3134454964686609058,'%.%%%%..%..3....2..%.3....2%.%.3%...2%%..%%...%%......1111%%...%%.%%.......44%..%....%%%....%%...%%%','last_ship',1182.0,150.0);
INSERT INTO "rated_puzzles" VALUES(3214436661499487585,'%.%...%.%.%00000.%.%....%.%.....%..%.%..%.222.%........333%%%...%.%%...%.%.%44%%%.%.%.%......%.%....','last_ship',1298.0,150.0);
INSERT INTO "rated_puzzles" VALUES(3241607378592497051,'.222%%.%.%..%%%.%.%%.%...%.%.1%.%.%.%.%1.00000%%.1%.%.%.%..1.%.%.%.%.%%%%.....%.%44%.%...%%%%.%.%.%.','last_ship',1.26718982079722763955e+03,1.49051165234334916931e+02);
INSERT INTO "rated_puzzles" VALUES(3313481002196682258,'..%.........1...%.....1.........14........14...............%3....%....30............222%............','touching',1301.0,150.0);
INSERT INTO "rated_puzzles" VALUES(3334722267795693344,'....%........%..........%.30....................%......%...%....%.%..4....%....4..%1111..%....%.....','touching',1333.0,150.0);
INSERT INTO "rated_puzzles" VALUES(3393595670592169141,'%..%.%%%.%.%.%%...%%%1%.%%%%.%.1..%%.%%%.1%%.%%%%2%1333%%%%2%%..%%%%%2%.%%00000%.%%%%.%%%%.%%.%%.%%%','last_ship',1278.0,150.0);
INSERT INTO "rated_puzzles" VALUES(3405593703573503238,'.%.%.%%...%.......%.%%....%...00000%...%%333%..222..%%........1......%%%.%..%..%%.........%..%.%....','wounded',1159.0,150.0);
INSERT INTO "rated_puzzles" VALUES(3531903416928743478,'%.%.%.%.%....%1%.%.%....1.%.%.%%.%1%.%.%4%%%1%%.%.4%.%%%...%%2%.%.%.%..2.%.%.%.%%2%.%.%.%.00000%.%.%','last_ship',1240.0,150.0);
INSERT INTO "rated_puzzles" VALUES(3566451452200646395,'.3332.%.%..%.%2.....%%%%2...%%.%%....%...%..%..%%%%.%1%%.%%%...1%..%..%.%1%%...%...1.%%.%%.%.%%44%%%','last_ship',1115.0,150.0);
INSERT INTO "rated_puzzles" VALUES(3666863948909964030,'..%.....%..%.....%.....1.........1........%1..%....%.1%.%%....%%.02......%.......%333......%...%....','touching',1203.0,150.0);
INSERT INTO "rated_puzzles" VALUES(3816798405580492960,'...%.%%1..%......1.........1......%..1...%.......3.....02..3...%.02..3........%%.........%..........','touching',1292.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4160449126600856838,'00000%.%.%%4..%...%.%4.%2%.%..%%..2.%.%..%.%2%.%.%%.%.%.%.%....%.%.%.%%.%.%.%.%....%.%...%%.%1111.%.','last_ship',1393.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4224872886626517403,'.%...%......1....................0%%4.%....0..4...%..0.........0......%..0..%....%.%...%............','wounded',1378.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4226935615736941550,'..1...0.....1..%3.....1.%.......1..%..%...%...................%....%................................','touching',1206.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4268691905112435655,'.%.%.%.%.%..%...%....%.%14%%.%%...1.%.%..%.%.....%%.%.%..........%3..%......3.........3.....%...%...','touching',1174.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4278134981227842390,'....%.%2.........2.......%.2......................%..%..........0111................................','touching',1298.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4332947596340666481,'.......%........%%.........%%%........%...2.....%.%02%%......02.......%03......%..3.................','touching',1051.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4356220467478432117,'..%%..%..........%.%%.%%.%......%%%.%.%.%...0%...2....0%%%%2%.%.0%%%%2%...0%..%%.3..0%.%.%.%.%%....%','wounded',1213.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4380689946292123135,'....%.........44...%%............%.222.%..%%333......%.%...%%.....%....%.......%..%.%.%......1......','wounded',1178.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4621241038159473006,'..%...%......%.%.%.......1..%..%.%.1....%.%..1....0%.%.1...%0.......%.0%.3.....%0.....%...0..%......','wounded',1064.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4676200292530432713,'%.%.%3%44%.%..%3%%%%%.%.%3%.%..%.%.%.%..%00000%.1....%.%.%1%%.%.%.%.1..%.%.%.%1.%.%.%...%..%...%.%..','last_ship',1312.0,150.0);
INSERT INTO "rated_puzzles" VALUES(4903771233946277094,'%.%.%.%.%..%...%.%.%%.%.%.%......%00000%%.%.%%1.%..%.%..1%.%%.%...1%...%%%.%13%%%.44%..3%..%%%...3.%','last_ship',1312.0,150.0);
INSERT INTO "rated_puzzles" VALUES(5000758306564469911,'.....%..........%%...%....%%.......0...%.......%2....%.%..2.%.%3%..%2%...3....%..%%3.........%......','wounded',1254.0,150.0);
INSERT INTO "rated_puzzles" VALUES(5061303127494536288,'%..%..%%%..%.%.%222%.%..%%%.%.%..1%...%%..%1%%%....%.1..%...%%.1%..%%%%44%..%%%.%%00000%%%..%%%%%%..','last_ship',1291.0,150.0);
INSERT INTO "rated_puzzles" VALUES(5099317327213658923,'%%.%.%%.%%4%%00000%.41111%.%.%%2%%%.%%%%.2%.%.%%..%2%..%%%..%%.%.%%%%%%.%...%%%...%...%%....%%%%%%%%','last_ship',1216.0,150.0);
INSERT INTO "rated_puzzles" VALUES(5278453799443236600,'2%....%...2....%.%..2..0......%%.....%..%......%......%%%333.1111%%%...%.........%....%.%..%%.%.....','wounded',1220.0,150.0);
INSERT INTO "rated_puzzles" VALUES(5413713656429400261,'..%.%%%.%..%.333%..%..%..%%.%..%.%.%...%%.%.%.%%%......222%.%.%...%%.....%.%.%..%.44..%....%.1111%.%','last_ship',1219.0,150.0);
INSERT INTO "rated_puzzles" VALUES(5575600348792346165,'%.....%....%.%..........%........%.2...%....%2.........2.........%....01..%333.......%%.%..........%','touching',1267.0,150.0);
INSERT INTO "rated_puzzles" VALUES(5586060446369141385,'%%%%%1111....%.%.%%%%.%%%%.%..%%.%%%222%.%%...%.0%..%%%%%%0..%%.333%0%%%%%%.%%0.%%%.%%%.0%%.%.%%%.%%','last_ship',1340.0,150.0);
INSERT INTO "rated_puzzles" VALUES(5693514897876585606,'.%.%.%.%.%%.%.%.%....%...%...%..%...%%..%%%3.%%4%%2%0.%.%4%.2%0%.%.%.%2.0...%.%..%0%.%.%.%%.0.%.....','wounded',1062.0,150.0);
INSERT INTO "rated_puzzles" VALUES(5872122074177132653,'%..%%%%%%%..%%%%%%%%%%%%%%%%%.%00000%.%.%%%%%%%%%%%%..3331%%.%%%%..1.%.%%%%.%1%.%%%%2221.%%%%%.%.%%.','last_ship',1221.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6102964335986401407,'44%....1...%..%%.1.......%.1.........1......%%...%........%..........%3....%.%....%.....%.%%....%..%','wounded',1186.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6212189695756889129,'.%00000%%.%%%.%.%%.%%%%%%%.%.%...%%%%%.%%%%222%...%....%%..%%4%.%......4%..%%333.%..%%%.%%%%.%.%%..%','last_ship',1238.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6256813568630092574,'%.%%00000..%.%.%.%..%.%.%%%.%..%.%.%.%1%%.%.%.%.1..%.%...%1%%.%3%.%.1..%.3.%.%.%%4%3%.%.%..4.%.%...%','last_ship',1231.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6270189967891207498,'...1.........1....%%%.%1....3....1....3....%..%.3..%.......%..%...%.%..%.....%..2...................','wounded',1117.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6449224388709083495,'.%.....%........%.0....%....0%..%.....0%...%.3.%0%%.....%.0%.%...%.%%2%.%.%.%.%2...%%44%.2.....%....','wounded',1068.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6465060202202752940,'..%........................%......%............1%.......21........%.........................%00000.%','touching',1158.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6474249203498612504,'%.%.....%..%...0....%.%.........2..%%....%2%333.%..%2%.%....%.....%.%..........%..%.....%..%...%...%','wounded',1255.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6493416674952202514,'%.%.%.4%%..%.%.%4%.%..2.%.%.%..%.%.%.%.%..%.%...%..%.%.%.%.%00000.%.%..%...%.%.%%.%.1111%..%.%.%.%.%','wounded',1286.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6786380557409918033,'.%.%.%.%.0....%.%%%0...%.%.1.0%.%...%1%0.%.%.%%1%0%.%.%.%1%..%%%.%.%.%%44.%.%.%..%.%%%.%..%.333%%.%.','last_ship',1390.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6845571447163328043,'...%..%......00..%.%...%%............%.%.3%........3.%...%.%%3%44.%%%..%...%%2%%%.%.%..2%..%.....2.%','wounded',1070.0,150.0);
INSERT INTO "rated_puzzles" VALUES(6954895338103212924,'%..%%%%%%%2.%..%%.%%2%00000..%2%%%.%%%%%%%%%1111%%%%..%.%%%.%.%%%%%%.%.%.%%%333%%%.%%%.%%%%%%.%.%%%%','last_ship',1244.0,150.0);
INSERT INTO "rated_puzzles" VALUES(7164259989647631726,'.%%.%%%2%%%%.%%%%2.1%.%.%.%2%1%..%%..%%1%%%..%%.%1.%%%%%%%.%%.%.%%%3%%00000.%3.%%..%%%%3%.%.%.%%%%%.','last_ship',1221.0,150.0);
INSERT INTO "rated_puzzles" VALUES(7172698105611123285,'.%00000%.%%.%.%.%....%.1222%.%%.31%%%.%..%31%%...%%.31%.%.%..%.%.%.%.%%.%.%.%.%....%.%.%.%%.%.%.%.%.','last_ship',1207.0,150.0);
INSERT INTO "rated_puzzles" VALUES(7216447089323865796,'%..%%..%%%.%.%..%%%%%..%.%.%%2%....%%..2.%....%..2.%%%...%%.....%.....%%%%%.%%%3....1..%%3%%..0....3','touching',1269.0,150.0);
INSERT INTO "rated_puzzles" VALUES(7706926822685707281,'.....%...%%...%.%......%...%.............3.%.......3%...%...%300000..%.%%.....%..%.....%.%......2.%.','wounded',1077.0,150.0);
INSERT INTO "rated_puzzles" VALUES(7919637095989315469,'.%...0.%%%%...%0%44%.%...0..%%%.%.%0..%....%.0.%.%.....%%.%..%.%3%.%....%.3.%%...%.%3.%222%...%.%.%.','last_ship',1378.0,150.0);
INSERT INTO "rated_puzzles" VALUES(8016638372064501028,'.%...%.%.%.....................01........01.44......1.%.%.............%..............%.%..%.......%.','touching',1307.0,150.0);
INSERT INTO "rated_puzzles" VALUES(8039101108776596326,'.%..4....%%...4.333%....00000...%...%...%.....%..%...%....%...%..1......%..%.....%.......%.........%','wounded',1174.0,150.0);
INSERT INTO "rated_puzzles" VALUES(8116695978178547835,'.00000.....11........2...%............%....%...%%.........%....%....%...333......................%.%','touching',1232.0,150.0);
INSERT INTO "rated_puzzles" VALUES(8375314465305807397,'....................2......%..2.........2..1......3330......%.%0%..%.....0.........0.....%....%.....','touching',1136.0,150.0);
INSERT INTO "rated_puzzles" VALUES(8413509163533427535,'%...%.0..2.....%0%.2....%.0.%2.%....0%.%%..4%.0%%..%.4.%%%..%.%.%...%..%.%.%.%.%%.%.%%%.%..%.%333%.%','last_ship',1201.0,150.0);
INSERT INTO "rated_puzzles" VALUES(8706596815845863134,'%%%333%%%%.%%2.%%%%.%%%2%%%%%%%%.2..%%%..%.%%%.%...%%%%%.%%0..%%1.%%%0%%%%1%.%%0%%%%1%.%%0%%%%1.%%.0','last_ship',1278.0,150.0);
INSERT INTO "rated_puzzles" VALUES(8932323475354381855,'..........0...%..%..0.%4333...0..4%.%...0.........0....%....%.............1..%................%.....','wounded',1351.0,150.0);
CREATE TABLE rating_changes (
	game_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	"before" INTEGER NOT NULL, 
	"after" INTEGER NOT NULL, 
	CONSTRAINT pk_rating_changes PRIMARY KEY (game_id, player_id), 
	CONSTRAINT fk_rating_changes_games FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_rating_changes_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "rating_changes" VALUES(1885988262864167316,700000000000000001,1000,1138);
INSERT INTO "rating_changes" VALUES(1885988262864167316,700000000000000002,1000,927);
CREATE TABLE ratings (
	guild_id BIGINT NOT NULL, 
	season INTEGER NOT NULL, 
	player_id BIGINT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	duels INTEGER NOT NULL, 
	rated_at BIGINT NOT NULL, 
	CONSTRAINT pk_ratings PRIMARY KEY (guild_id, season, player_id), 
	CONSTRAINT fk_ratings_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "ratings" VALUES(796917760000000000,1,700000000000000001,2.76353894931404973087e+01,8.06590141354368,1,1798618567);
INSERT INTO "ratings" VALUES(796917760000000000,1,700000000000000002,2.23646105068595026912e+01,8.06590141354368,1,1798618567);
CREATE TABLE recaps (
	guild_id INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	begun_at BIGINT NOT NULL, 
	settled BOOLEAN NOT NULL, 
	CONSTRAINT pk_recaps PRIMARY KEY (guild_id)
);
CREATE TABLE receipts (
	interaction_id INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_receipts PRIMARY KEY (interaction_id)
);
INSERT INTO "receipts" VALUES(1587746092382945301,1798618567);
INSERT INTO "receipts" VALUES(1587746092512968727,1798618567);
INSERT INTO "receipts" VALUES(1587746092592660504,1798618567);
INSERT INTO "receipts" VALUES(1587746092626214937,1798618567);
INSERT INTO "receipts" VALUES(1587746092903039002,1798618567);
INSERT INTO "receipts" VALUES(1587746092978536476,1798618567);
INSERT INTO "receipts" VALUES(1587746093033062430,1798618567);
INSERT INTO "receipts" VALUES(1587746093083394080,1798618567);
INSERT INTO "receipts" VALUES(1587746093137920034,1798618567);
INSERT INTO "receipts" VALUES(1587746093200834596,1798618567);
INSERT INTO "receipts" VALUES(1587746093255360550,1798618567);
INSERT INTO "receipts" VALUES(1587746093309886504,1798618567);
INSERT INTO "receipts" VALUES(1587746093360218154,1798618567);
INSERT INTO "receipts" VALUES(1587746093410549804,1798618567);
INSERT INTO "receipts" VALUES(1587746093448298542,1798618567);
INSERT INTO "receipts" VALUES(1587746093490241584,1798618567);
INSERT INTO "receipts" VALUES(1587746093553156146,1798618567);
INSERT INTO "receipts" VALUES(1587746093603487796,1798618567);
INSERT INTO "receipts" VALUES(1587746093645430838,1798618567);
INSERT INTO "receipts" VALUES(1587746093683179576,1798618567);
INSERT INTO "receipts" VALUES(1587746093720928314,1798618567);
INSERT INTO "receipts" VALUES(1587746093758677052,1798618567);
INSERT INTO "receipts" VALUES(1587746093796425790,1798618567);
INSERT INTO "receipts" VALUES(1587746093842563136,1798618567);
INSERT INTO "receipts" VALUES(1587746093880311874,1798618567);
INSERT INTO "receipts" VALUES(1587746093918060612,1798618567);
INSERT INTO "receipts" VALUES(1587746093960003654,1798618567);
INSERT INTO "receipts" VALUES(1587746093997752392,1798618567);
INSERT INTO "receipts" VALUES(1587746094039695434,1798618567);
INSERT INTO "receipts" VALUES(1587746094081638476,1798618567);
INSERT INTO "receipts" VALUES(1587746094123581518,1798618567);
INSERT INTO "receipts" VALUES(1587746094161330256,1798618567);
INSERT INTO "receipts" VALUES(1587746094203273298,1798618567);
INSERT INTO "receipts" VALUES(1587746094249410644,1798618567);
INSERT INTO "receipts" VALUES(1587746094291353686,1798618567);
INSERT INTO "receipts" VALUES(1587746094333296728,1798618567);
INSERT INTO "receipts" VALUES(1587746094366851162,1798618567);
INSERT INTO "receipts" VALUES(1587746094412988508,1798618567);
INSERT INTO "receipts" VALUES(1587746094593343582,1798618567);
INSERT INTO "receipts" VALUES(1587746094702395488,1798618567);
INSERT INTO "receipts" VALUES(1587746094773698658,1798618567);
INSERT INTO "receipts" VALUES(1587746094874361956,1798618567);
INSERT INTO "receipts" VALUES(1587746094916304999,1798618567);
INSERT INTO "receipts" VALUES(1587746094949859432,1798618567);
INSERT INTO "receipts" VALUES(1587746095016968297,1798618567);
INSERT INTO "receipts" VALUES(1587746095063105643,1798618567);
INSERT INTO "receipts" VALUES(1587746095117631597,1798618567);
INSERT INTO "receipts" VALUES(1587746095386067060,1798618568);
INSERT INTO "receipts" VALUES(1587746112788234363,1798618572);
INSERT INTO "receipts" VALUES(1587746112830177405,1798618572);
INSERT INTO "receipts" VALUES(1587746112872120447,1798618572);
INSERT INTO "receipts" VALUES(1587746112914063488,1798618572);
INSERT INTO "receipts" VALUES(1587746112960200833,1798618572);
INSERT INTO "receipts" VALUES(1587746113031504003,1798618572);
INSERT INTO "receipts" VALUES(1587746113107001477,1798618572);
INSERT INTO "receipts" VALUES(1587746113308328076,1798618572);
INSERT INTO "receipts" VALUES(1587746124645531792,1798618575);
INSERT INTO "receipts" VALUES(1587746124716834962,1798618575);
INSERT INTO "receipts" VALUES(1587746124746195092,1798618575);
INSERT INTO "receipts" VALUES(1587746125576667286,1798618575);
INSERT INTO "receipts" VALUES(1587746125601833112,1798618575);
INSERT INTO "receipts" VALUES(1587746125622804634,1798618575);
INSERT INTO "receipts" VALUES(1587746125643776156,1798618575);
INSERT INTO "receipts" VALUES(1587746125664747678,1798618575);
INSERT INTO "receipts" VALUES(1587746125685719200,1798618575);
INSERT INTO "receipts" VALUES(1587746125702496418,1798618575);
INSERT INTO "receipts" VALUES(1587746125727662244,1798618575);
INSERT INTO "receipts" VALUES(1587746125748633766,1798618575);
INSERT INTO "receipts" VALUES(1587746125769605288,1798618575);
INSERT INTO "receipts" VALUES(1587746125794771114,1798618575);
INSERT INTO "receipts" VALUES(1587746125815742636,1798618575);
INSERT INTO "receipts" VALUES(1587746125840908462,1798618575);
INSERT INTO "receipts" VALUES(1587746125861879984,1798618575);
INSERT INTO "receipts" VALUES(1587746125882851506,1798618575);
INSERT INTO "receipts" VALUES(1587746125899628724,1798618575);
INSERT INTO "receipts" VALUES(1587746125916405942,1798618575);
INSERT INTO "receipts" VALUES(1587746125937377464,1798618575);
INSERT INTO "receipts" VALUES(1587746125954154682,1798618575);
INSERT INTO "receipts" VALUES(1587746125970931900,1798618575);
INSERT INTO "receipts" VALUES(1587746125983514814,1798618575);
INSERT INTO "receipts" VALUES(1587746126004486336,1798618575);
INSERT INTO "receipts" VALUES(1587746126159675586,1798618575);
INSERT INTO "receipts" VALUES(1587746126205812932,1798618575);
INSERT INTO "receipts" VALUES(1587746126230978758,1798618575);
INSERT INTO "receipts" VALUES(1587746126251950280,1798618575);
INSERT INTO "receipts" VALUES(1587746126272921802,1798618575);
INSERT INTO "receipts" VALUES(1587746126298087628,1798618575);
INSERT INTO "receipts" VALUES(1587746126331642062,1798618575);
INSERT INTO "receipts" VALUES(1587746126872707280,1798618575);
INSERT INTO "receipts" VALUES(1587746127061450962,1798618575);
INSERT INTO "receipts" VALUES(1587746127178891476,1798618575);
CREATE TABLE reply_tokens (
	game_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	pressed BOOLEAN DEFAULT 0 NOT NULL, 
	token TEXT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	CONSTRAINT pk_reply_tokens PRIMARY KEY (game_id, channel_id, message_id), 
	CONSTRAINT fk_reply_tokens_games FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,0,0,'token-1587746094412988508',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746092512968726,1,'token-1587746092626214937',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746092978536475,0,'token-1587746092903039002',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093033062429,0,'token-1587746092978536476',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093079199775,0,'token-1587746093033062430',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093137920033,0,'token-1587746093083394080',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093196640291,0,'token-1587746093137920034',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093251166245,0,'token-1587746093200834596',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093309886503,0,'token-1587746093255360550',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093360218153,0,'token-1587746093309886504',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093406355499,0,'token-1587746093360218154',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093448298541,0,'token-1587746093410549804',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093490241583,0,'token-1587746093448298542',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093548961841,0,'token-1587746093490241584',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093603487795,0,'token-1587746093553156146',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093641236533,0,'token-1587746093603487796',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093683179575,0,'token-1587746093645430838',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093716734009,0,'token-1587746093683179576',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093754482747,0,'token-1587746093720928314',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093792231485,0,'token-1587746093758677052',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093838368831,0,'token-1587746093796425790',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093876117569,0,'token-1587746093842563136',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093918060611,0,'token-1587746093880311874',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093960003653,0,'token-1587746093918060612',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746093993558087,0,'token-1587746093960003654',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094039695433,0,'token-1587746093997752392',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094081638475,0,'token-1587746094039695434',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094123581517,0,'token-1587746094081638476',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094161330255,0,'token-1587746094123581518',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094203273297,0,'token-1587746094161330256',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094249410643,0,'token-1587746094203273298',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094291353685,0,'token-1587746094249410644',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094329102423,0,'token-1587746094291353686',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094366851161,0,'token-1587746094333296728',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094408794203,0,'token-1587746094366851162',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988263418309193,810000000000000001,0,0,'token-1587746095063105643',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094589149277,0,'token-1587746094412988508',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988263418309193,810000000000000001,1587746094698201183,1,'token-1587746094949859432',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988262864167316,810000000000000001,1587746094740144225,0,'token-1587746094412988508',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988263418309193,810000000000000001,1587746094899527781,0,'token-1587746094773698658',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988263418309193,810000000000000001,1587746095058911338,0,'token-1587746095016968297',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988263418309193,810000000000000001,1587746095117631596,0,'token-1587746095063105643',1798619407);
INSERT INTO "reply_tokens" VALUES(1885988263624670095,1587746095482536054,0,0,'token-1587746113031504003',1798619412);
INSERT INTO "reply_tokens" VALUES(1885988263624670095,1587746095482536054,1587746112700153978,1,'token-1587746112914063488',1798619412);
INSERT INTO "reply_tokens" VALUES(1885988263624670095,1587746095482536054,1587746113027309698,0,'token-1587746112960200833',1798619412);
INSERT INTO "reply_tokens" VALUES(1885988263624670095,1587746095482536054,1587746113102807172,0,'token-1587746113031504003',1798619412);
CREATE TABLE reviews (
	game_id BIGINT NOT NULL, 
	seat SMALLINT NOT NULL, 
	summary TEXT NOT NULL, 
	details TEXT NOT NULL, 
	CONSTRAINT pk_reviews PRIMARY KEY (game_id, seat), 
	CONSTRAINT fk_reviews_boards FOREIGN KEY(game_id, seat) REFERENCES boards (game_id, seat) ON DELETE CASCADE
);
CREATE TABLE seasons (
	guild_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	started_at BIGINT NOT NULL, 
	CONSTRAINT pk_seasons PRIMARY KEY (guild_id, number)
);
CREATE TABLE servers (
	guild_id INTEGER NOT NULL, 
	channel_id BIGINT, 
	recap BOOLEAN DEFAULT 1 NOT NULL, 
	hour SMALLINT, 
	timezone TEXT, 
	style TEXT, 
	role_id BIGINT, 
	standard_only BOOLEAN DEFAULT 0 NOT NULL, 
	language TEXT, 
	locale TEXT, 
	role_pinged_at BIGINT, 
	CONSTRAINT pk_servers PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(796917760000000000,NULL,1,NULL,NULL,NULL,NULL,0,NULL,'en-US',NULL);
CREATE TABLE ships (
	game_id BIGINT NOT NULL, 
	seat SMALLINT NOT NULL, 
	number SMALLINT NOT NULL, 
	length SMALLINT NOT NULL, 
	cell SMALLINT NOT NULL, 
	vertical BOOLEAN NOT NULL, 
	CONSTRAINT pk_ships PRIMARY KEY (game_id, seat, number), 
	CONSTRAINT fk_ships_boards FOREIGN KEY(game_id, seat) REFERENCES boards (game_id, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "ships" VALUES(1885988262864167316,0,0,5,82,0);
INSERT INTO "ships" VALUES(1885988262864167316,0,1,4,41,0);
INSERT INTO "ships" VALUES(1885988262864167316,0,2,3,11,0);
INSERT INTO "ships" VALUES(1885988262864167316,0,3,3,76,0);
INSERT INTO "ships" VALUES(1885988262864167316,0,4,2,63,0);
INSERT INTO "ships" VALUES(1885988262864167316,1,0,5,12,1);
INSERT INTO "ships" VALUES(1885988262864167316,1,1,4,80,0);
INSERT INTO "ships" VALUES(1885988262864167316,1,2,3,86,0);
INSERT INTO "ships" VALUES(1885988262864167316,1,3,3,73,0);
INSERT INTO "ships" VALUES(1885988262864167316,1,4,2,40,1);
INSERT INTO "ships" VALUES(1885988263418309193,0,0,2,0,0);
INSERT INTO "ships" VALUES(1885988263418309193,1,0,2,0,0);
INSERT INTO "ships" VALUES(1885988263624670095,0,0,2,0,0);
INSERT INTO "ships" VALUES(1885988263624670095,1,0,2,0,0);
INSERT INTO "ships" VALUES(1885988270918537070,1,0,2,3,1);
INSERT INTO "ships" VALUES(1885988271138099726,1,0,5,12,0);
INSERT INTO "ships" VALUES(1885988271138099726,1,1,4,1,1);
INSERT INTO "ships" VALUES(1885988271138099726,1,2,3,46,1);
INSERT INTO "ships" VALUES(1885988271138099726,1,3,3,41,1);
INSERT INTO "ships" VALUES(1885988271138099726,1,4,2,26,0);
INSERT INTO "ships" VALUES(1885988271298665420,1,0,5,12,0);
INSERT INTO "ships" VALUES(1885988271298665420,1,1,4,1,1);
INSERT INTO "ships" VALUES(1885988271298665420,1,2,3,46,1);
INSERT INTO "ships" VALUES(1885988271298665420,1,3,3,41,1);
INSERT INTO "ships" VALUES(1885988271298665420,1,4,2,26,0);
INSERT INTO "ships" VALUES(1885988271326290508,0,0,3,4,1);
INSERT INTO "ships" VALUES(1885988271326290508,1,0,3,2,1);
CREATE TABLE shots (
	game_id BIGINT NOT NULL, 
	seat SMALLINT NOT NULL, 
	cell SMALLINT NOT NULL, 
	volley SMALLINT NOT NULL, 
	position SMALLINT NOT NULL, 
	CONSTRAINT pk_shots PRIMARY KEY (game_id, seat, cell), 
	CONSTRAINT fk_shots_boards FOREIGN KEY(game_id, seat) REFERENCES boards (game_id, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "shots" VALUES(1885988262864167316,0,12,1,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,22,3,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,32,5,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,40,31,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,42,7,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,50,33,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,52,9,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,73,25,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,74,27,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,75,29,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,80,11,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,81,13,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,82,15,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,83,17,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,86,19,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,87,21,0);
INSERT INTO "shots" VALUES(1885988262864167316,0,88,23,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,0,0,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,1,2,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,2,4,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,3,6,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,4,8,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,5,10,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,6,12,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,7,14,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,8,16,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,9,18,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,10,20,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,14,22,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,15,24,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,16,26,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,17,28,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,18,30,0);
INSERT INTO "shots" VALUES(1885988262864167316,1,19,32,0);
INSERT INTO "shots" VALUES(1885988263418309193,0,0,1,0);
INSERT INTO "shots" VALUES(1885988263418309193,1,0,0,0);
INSERT INTO "shots" VALUES(1885988263624670095,0,0,0,0);
INSERT INTO "shots" VALUES(1885988263624670095,1,0,1,0);
INSERT INTO "shots" VALUES(1885988270918537070,0,3,0,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,0,0,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,1,10,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,2,1,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,3,2,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,4,3,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,5,4,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,11,11,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,12,5,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,13,6,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,14,7,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,15,8,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,16,9,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,21,12,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,26,20,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,27,21,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,31,13,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,41,17,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,46,14,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,51,18,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,56,15,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,61,19,0);
INSERT INTO "shots" VALUES(1885988271138099726,0,66,16,0);
INSERT INTO "shots" VALUES(1885988271298665420,0,0,0,0);
INSERT INTO "shots" VALUES(1885988271298665420,0,2,1,0);
INSERT INTO "shots" VALUES(1885988271298665420,0,12,2,0);
INSERT INTO "shots" VALUES(1885988271298665420,0,13,3,0);
INSERT INTO "shots" VALUES(1885988271326290508,0,2,0,0);
INSERT INTO "shots" VALUES(1885988271326290508,1,3,1,0);
CREATE TABLE solvers (
	player_id INTEGER NOT NULL, 
	points DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	solved INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	CONSTRAINT pk_solvers PRIMARY KEY (player_id), 
	CONSTRAINT fk_solvers_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "solvers" VALUES(700000000000000001,1.33495302161489530587e+03,2.81060637727406970043e+02,1,1,1);
CREATE TABLE standard_standings (
	guild_id BIGINT NOT NULL, 
	season INTEGER NOT NULL, 
	period TEXT NOT NULL, 
	opponent TEXT NOT NULL, 
	player_id BIGINT NOT NULL, 
	wins INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	guesses INTEGER NOT NULL, 
	hits INTEGER NOT NULL, 
	won_at BIGINT NOT NULL, 
	CONSTRAINT pk_standard_standings PRIMARY KEY (guild_id, season, period, opponent, player_id), 
	CONSTRAINT fk_standard_standings_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-12','any',700000000000000001,1,0,17,17,1798618567);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-12','any',700000000000000002,1,1,39,17,1798618575);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-12','daily',700000000000000002,1,0,22,17,1798618575);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-12','duel',700000000000000001,1,0,17,17,1798618567);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-12','duel',700000000000000002,0,1,17,0,0);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-12-30','any',700000000000000002,1,0,22,17,1798618575);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-12-30','daily',700000000000000002,1,0,22,17,1798618575);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-W53','any',700000000000000001,1,0,17,17,1798618567);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-W53','any',700000000000000002,1,1,39,17,1798618575);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-W53','daily',700000000000000002,1,0,22,17,1798618575);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-W53','duel',700000000000000001,1,0,17,17,1798618567);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'2026-W53','duel',700000000000000002,0,1,17,0,0);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'all','any',700000000000000001,1,0,17,17,1798618567);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'all','any',700000000000000002,1,1,39,17,1798618575);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'all','daily',700000000000000002,1,0,22,17,1798618575);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'all','duel',700000000000000001,1,0,17,17,1798618567);
INSERT INTO "standard_standings" VALUES(796917760000000000,1,'all','duel',700000000000000002,0,1,17,0,0);
CREATE TABLE standings (
	guild_id BIGINT NOT NULL, 
	season INTEGER NOT NULL, 
	period TEXT NOT NULL, 
	opponent TEXT NOT NULL, 
	player_id BIGINT NOT NULL, 
	wins INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	guesses INTEGER NOT NULL, 
	hits INTEGER NOT NULL, 
	winning_guesses INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	won_at BIGINT NOT NULL, 
	best SMALLINT, 
	best_at BIGINT NOT NULL, 
	CONSTRAINT pk_standings PRIMARY KEY (guild_id, season, period, opponent, player_id), 
	CONSTRAINT fk_standings_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES(0,0,'all','any',700000000000000001,1,0,17,17,17,1,1798618567,NULL,1798618567);
INSERT INTO "standings" VALUES(0,0,'all','any',700000000000000002,1,1,39,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(0,0,'all','daily',700000000000000002,1,0,22,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(0,0,'all','duel',700000000000000001,1,0,17,17,17,1,1798618567,NULL,1798618567);
INSERT INTO "standings" VALUES(0,0,'all','duel',700000000000000002,0,1,17,0,0,0,0,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,0,'all','any',700000000000000001,1,0,17,17,17,1,1798618567,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,0,'all','any',700000000000000002,1,1,39,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(796917760000000000,0,'all','daily',700000000000000002,1,0,22,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(796917760000000000,0,'all','duel',700000000000000001,1,0,17,17,17,1,1798618567,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,0,'all','duel',700000000000000002,0,1,17,0,0,0,0,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-12','any',700000000000000001,1,0,17,17,17,1,1798618567,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-12','any',700000000000000002,1,1,39,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-12','daily',700000000000000002,1,0,22,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-12','duel',700000000000000001,1,0,17,17,17,1,1798618567,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-12','duel',700000000000000002,0,1,17,0,0,0,0,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-12-30','any',700000000000000002,1,0,22,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-12-30','daily',700000000000000002,1,0,22,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-W53','any',700000000000000001,1,0,17,17,17,1,1798618567,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-W53','any',700000000000000002,1,1,39,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-W53','daily',700000000000000002,1,0,22,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-W53','duel',700000000000000001,1,0,17,17,17,1,1798618567,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,1,'2026-W53','duel',700000000000000002,0,1,17,0,0,0,0,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,1,'all','any',700000000000000001,1,0,17,17,17,1,1798618567,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,1,'all','any',700000000000000002,1,1,39,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(796917760000000000,1,'all','daily',700000000000000002,1,0,22,17,22,1,1798618575,NULL,1798618575);
INSERT INTO "standings" VALUES(796917760000000000,1,'all','duel',700000000000000001,1,0,17,17,17,1,1798618567,NULL,1798618567);
INSERT INTO "standings" VALUES(796917760000000000,1,'all','duel',700000000000000002,0,1,17,0,0,0,0,NULL,1798618567);
CREATE TABLE tournaments (
	id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	name TEXT NOT NULL, 
	format TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	rules JSON NOT NULL, 
	best_of SMALLINT NOT NULL, 
	turn_s INTEGER NOT NULL, 
	boards SMALLINT NOT NULL, 
	lasts_s INTEGER NOT NULL, 
	starts_at BIGINT, 
	ends_at BIGINT, 
	bracket JSON, 
	champion_id BIGINT, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id)
);
INSERT INTO "tournaments" VALUES(1885988263532973966,4,796917760000000000,810000000000000002,1587746095188934766,'Cup','knockout','running','{"rows": 3, "cols": 3, "fleet": "2", "origin": 1, "turns": "alternate", "spacing": false}',1,86400,5,86400,1798618568,NULL,'{"players": 2, "series": [{"wins": [0, 0], "winner": null, "game_id": 1885988263624670095, "channel_id": 1587746095482536054}]}',NULL);
INSERT INTO "tournaments" VALUES(1885988268028524369,4,796917760000000000,810000000000000003,1587746113140555910,'Dash','race','running','{"rows": 3, "cols": 3, "fleet": "2", "origin": 1, "turns": "alternate", "spacing": false}',1,600,1,259200,1798618572,1798877772,NULL,NULL);
CREATE TABLE traces (
	digest TEXT NOT NULL, 
	times INTEGER NOT NULL, 
	expires_at BIGINT NOT NULL, 
	CONSTRAINT pk_traces PRIMARY KEY (digest)
)
 WITHOUT ROWID

;
CREATE TABLE web_keys (
	secret_hash TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	player_id BIGINT NOT NULL, 
	guild_id BIGINT, 
	locale TEXT, 
	game_id BIGINT, 
	expires_at BIGINT NOT NULL, 
	CONSTRAINT pk_web_keys PRIMARY KEY (secret_hash), 
	CONSTRAINT fk_web_keys_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "web_keys" VALUES('6e2d1c769d5a0601cc329864fd676df0618ca346241beb8f4134d6f89e768a20','session',700000000000000001,796917760000000000,'en-US',NULL,1801210575);
CREATE TABLE web_watchers (
	player_id BIGINT NOT NULL, 
	game_id BIGINT NOT NULL, 
	process_id BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	CONSTRAINT pk_web_watchers PRIMARY KEY (player_id, game_id, process_id), 
	CONSTRAINT fk_web_watchers_players FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX games_on_the_clock ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX duels_without_result ON games (created_at) WHERE status = 'void' AND opponent = 'duel';
CREATE INDEX boards_by_player ON boards (player_id, ended_at) WHERE player_id IS NOT NULL;
CREATE UNIQUE INDEX one_live_game_per_slot ON boards (player_id, slot) WHERE slot IS NOT NULL;
CREATE UNIQUE INDEX one_try_per_day ON boards (player_id, day) WHERE day IS NOT NULL;
CREATE INDEX ratings_by_player ON ratings (player_id);
CREATE INDEX standings_by_player ON standings (player_id);
CREATE UNIQUE INDEX one_live_game_per_channel ON boards (player_id, channel_id) WHERE holds_channel;
CREATE INDEX jobs_by_time ON jobs (due_at);
CREATE INDEX jobs_by_player ON jobs (player_id) WHERE player_id IS NOT NULL;
CREATE INDEX jobs_by_game ON jobs (game_id) WHERE game_id IS NOT NULL;
CREATE INDEX bans_by_player ON bans (player_id);
CREATE INDEX rating_changes_by_player ON rating_changes (player_id);
CREATE INDEX standard_standings_by_player ON standard_standings (player_id);
CREATE INDEX tournaments_by_server ON tournaments (guild_id, id);
CREATE UNIQUE INDEX one_entry_per_player ON entrants (tournament_id, player_id);
CREATE INDEX entrants_by_player ON entrants (player_id) WHERE player_id IS NOT NULL;
CREATE INDEX rated_puzzles_by_points ON rated_puzzles (points);
CREATE UNIQUE INDEX one_open_puzzle ON puzzle_tries (player_id) WHERE answered_at IS NULL;
CREATE INDEX puzzle_standings_by_player ON puzzle_standings (player_id);
CREATE INDEX web_keys_by_player ON web_keys (player_id);
CREATE INDEX web_keys_by_expiry ON web_keys (expires_at);
COMMIT;
