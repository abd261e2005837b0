package org.roamkit.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.SQLiteOpenMode;

/** One connection to an experiment's SQLite file, for one thread at a time. Other processes may have it open too. */
final class Database implements AutoCloseable {
    /** The layout that version-1.sql and its successors make, in turn. */
    static final int VERSION = 2;

    /** "Roam" in ASCII. */
    private static final int APPLICATION_ID = 0x526F616D;

    private static final int PATIENCE_MS = 10_000;

    @FunctionalInterface
    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    interface Visitor {
        void visit(ResultSet row) throws SQLException;
    }

    private final Path file;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private Database(Path file, String uri) {
        this.file = file;
        loadSqlite();
        var config = new SQLiteConfig();
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        config.setBusyTimeout(PATIENCE_MS);
        config.enforceForeignKeys(true);
        config.setGetGeneratedKeys(false);
        // A commit returns only once the disk has it; macOS needs the second setting for that.
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enableFullSync(true);
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        // Savepoints and VACUUM then leave no participant's rows in a temporary file.
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        try {
            connection = config.createConnection("jdbc:sqlite:" + uri);
        } catch (SQLException e) {
            throw explain(file, e);
        }
    }

    /** SQLite is machine code, which its driver unpacks into the temporary folder. */
    private static void loadSqlite() {
        try {
            SQLiteJDBCLoader.initialize();
        } catch (Exception e) {
            throw new InputException(
                    "the temporary folder " + System.getProperty("java.io.tmpdir")
                            + " is missing, full, read-only or may not hold programs, and Roam's database needs it;"
                            + " name another with ROAM_JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                    e);
        }
    }

    /** Opens a database of any version as it is. */
    static Database open(Path file) {
        return open(file, "");
    }

    private static Database open(Path file, String options) {
        if (!Files.isRegularFile(file)) {
            throw new InputException(file + ": no such database; name the file that roam serve wrote (its --db)");
        }
        return new Database(file, file.toUri() + options).prepared(Database::version);
    }

    /** Opens a database in today's layout without changing its file, which may be an archive on a read-only disk. */
    static Database openToRead(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        boolean isWritable = Files.isWritable(file) && folder != null && Files.isWritable(folder);
        // With no log beside it, nobody has it open. SQLite would make one even to read, unless told that it need not.
        boolean isClosed = !Files.exists(Path.of(file + "-wal"));
        Database stored = open(file, !isWritable && isClosed ? "?immutable=1" : "");
        if (stored.version() == VERSION) {
            return stored;
        }
        try (stored) {
            String copy = "file:/" + Secrets.token() + "?vfs=memdb";
            return new Database(file, copy).prepared(database -> {
                stored.update("VACUUM INTO ?", copy);
                database.change(database::upgrade);
            });
        }
    }

    /** A new database that is never written to any disk. */
    static Database inMemory() {
        return new Database(Path.of("memory"), ":memory:").prepared(database -> database.change(database::upgrade));
    }

    /** Opens a database to serve from. One of an earlier version is brought up to date, whole or not at all. */
    static Database openOrCreate(Path file) {
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            if (!Files.exists(file)) {
                createPrivately(file);
            }
        } catch (IOException e) {
            throw new InputException(file + ": cannot write a database there; choose another with --db", e);
        }
        return new Database(file, file.toUri().toString()).prepared(database -> {
            database.change(database::upgrade);
            // With a write-ahead log, an export does not hold up the participants.
            database.execute("PRAGMA journal_mode = WAL");
        });
    }

    /** Participants' data is for its owner, not for everyone with an account on the machine. */
    private static void createPrivately(Path file) throws IOException {
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } else {
            Files.createFile(file);
        }
    }

    private Database prepared(Consumer<Database> preparation) {
        try {
            preparation.accept(this);
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Refuses a file that is not Roam's, or that this release cannot read. */
    private long version() {
        if (count("PRAGMA application_id") != APPLICATION_ID) {
            throw notOurs(file);
        }
        long version = count("PRAGMA user_version");
        if (version > VERSION) {
            throw new InputException(file + ": a newer Roam wrote this database (version " + version
                    + "; this release reads up to " + VERSION + "); upgrade Roam to open it");
        }
        return version;
    }

    /** Returns the version that it had; an empty file has 0. */
    private long upgrade() {
        boolean isEmpty = count("SELECT count(*) FROM sqlite_schema") == 0 && count("PRAGMA application_id") == 0;
        long found = isEmpty ? 0 : version();
        for (long next = found + 1; next <= VERSION; next++) {
            execute(Resources.text("version-" + next + ".sql"));
            execute("PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + next);
        }
        return found;
    }

    Path file() {
        return file;
    }

    /** Does work that is stored whole or not at all. */
    <T> T change(Supplier<T> work) {
        return bracket("BEGIN IMMEDIATE", work, "COMMIT", "ROLLBACK");
    }

    /** Within a change, does work that can fail alone. */
    <T> T attempt(Supplier<T> work) {
        return bracket("SAVEPOINT attempt", work, "RELEASE attempt", "ROLLBACK TO attempt; RELEASE attempt");
    }

    /** Reads the database as it is at one moment. */
    <T> T snapshot(Supplier<T> work) {
        return bracket("BEGIN", work, "COMMIT", "ROLLBACK");
    }

    private <T> T bracket(String begin, Supplier<T> work, String end, String undo) {
        update(begin);
        try {
            T result = work.get();
            update(end);
            return result;
        } catch (RuntimeException e) {
            try {
                execute(undo);
            } catch (UncheckedIOException alreadyUndone) {
                // After a failed write, SQLite may have rolled back by itself.
                e.addSuppressed(alreadyUndone);
            }
            throw e;
        }
    }

    /** Runs statements that take no values. */
    void execute(String script) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Returns how many rows changed. */
    int update(String sql, @Nullable Object... values) {
        try {
            return prepare(sql, values).executeUpdate();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    void forEach(String sql, Visitor visitor, Object... values) {
        try (ResultSet rows = prepare(sql, values).executeQuery()) {
            while (rows.next()) {
                visitor.visit(rows);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    <T> List<T> list(String sql, Row<T> reader, Object... values) {
        List<T> found = new ArrayList<>();
        forEach(sql, row -> found.add(reader.read(row)), values);
        return found;
    }

    <T> Optional<T> first(String sql, Row<T> reader, Object... values) {
        return list(sql, reader, values).stream().findFirst();
    }

    long count(String sql, Object... values) {
        return first(sql, row -> row.getLong(1), values).orElseThrow();
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] values) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    private RuntimeException failure(SQLException cause) {
        // The driver discards a statement that failed, so all are prepared afresh.
        for (PreparedStatement statement : statements.values()) {
            try {
                statement.close();
            } catch (SQLException e) {
                cause.addSuppressed(e);
            }
        }
        statements.clear();
        return explain(file, cause);
    }

    private static RuntimeException explain(Path file, SQLException cause) {
        return switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode())) {
            case SQLITE_NOTADB -> notOurs(file);
            case SQLITE_CORRUPT ->
                new InputException(
                        file + ": the database is damaged; use a backup, or a copy made with its -wal file", cause);
            case SQLITE_CANTOPEN, SQLITE_READONLY ->
                new InputException(
                        file
                                + ": cannot open it as a database; both the file and its folder must be writable, so copy it, with any -wal file beside it, to a folder that is",
                        cause);
            case SQLITE_FULL -> trouble(file + ": the disk is full; free some space", cause);
            case SQLITE_IOERR ->
                trouble(file + ": cannot read or write it; the disk may be full, over its quota or failing", cause);
            case SQLITE_BUSY -> trouble(file + ": another program holds a lock on it; close that program", cause);
            default -> trouble(file + ": " + cause.getMessage(), cause);
        };
    }

    private static InputException notOurs(Path file) {
        return new InputException(file + ": not a database that roam serve wrote; name another file");
    }

    private static UncheckedIOException trouble(String message, SQLException cause) {
        return new UncheckedIOException(message, new IOException(message, cause));
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw explain(file, e);
        }
    }
}
