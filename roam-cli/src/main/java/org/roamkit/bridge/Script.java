package org.roamkit.bridge;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.roamkit.Message;
import org.roamkit.Wording;
import org.roamkit.io.OutputFolder;
import org.roamkit.results.Provenance;
import org.roamkit.table.DataFrameFile;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.TableWriter;
import org.roamkit.workflow.Progress;

/** The caller for one run of a command from R or Python. It gathers what the command says and writes. */
final class Script implements Caller {
    /** In the scratch folder. No argument's name begins with a dot. */
    static final String TEMPORARY_FOLDER = ".results";

    private final Signature signature;
    private final Pipe pipe;
    private final ProgressLine progress;
    private final boolean isTemporary;
    private final List<String> notes = new ArrayList<>();
    private final List<String> verdicts = new ArrayList<>();
    private final Map<String, String> tables = new ConcurrentSkipListMap<>();
    private Optional<OutputFolder> folder = Optional.empty();
    private Optional<Consumer<OutputFolder>> report = Optional.empty();

    Script(Signature signature, Pipe pipe, ProgressLine progress, boolean isTemporary) {
        this.progress = progress;
        this.signature = signature;
        this.pipe = pipe;
        this.isTemporary = isTemporary;
    }

    @Override
    public Wording wording() {
        return signature.wording();
    }

    @Override
    public Progress progress(PrintWriter err) {
        return new ProgressBar(progress::draw, sentence -> pipe.send("note", sentence));
    }

    @Override
    public OutputFolder open(Path path, List<String> words) {
        var opened = new OutputFolder(path, words, wording());
        opened.copiesTablesTo(this::dataFrame);
        if (isTemporary) {
            opened.markTemporary();
        }
        folder = Optional.of(opened);
        return opened;
    }

    private TableWriter dataFrame(Schema schema) {
        String file = ".table-" + schema.name().replace('/', '-');
        tables.put(schema.name().replaceAll("\\W", "_"), file);
        return DataFrameFile.writer(Path.of(file), schema);
    }

    @Override
    public void note(List<Message> more, PrintWriter out) {
        wording().sentences(more).forEach(note -> notes.add(signature.reworded(note)));
    }

    @Override
    public void conclude(String sentences, PrintWriter out) {
        verdicts.add(sentences);
        out.println(sentences);
    }

    @Override
    public void sayWhere(String sentence, PrintWriter out) {
        if (!isTemporary) {
            out.println(sentence);
        }
    }

    @Override
    public void postpone(Consumer<OutputFolder> writer) {
        report = Optional.of(writer);
    }

    @Override
    public void offer(Collection<ResultTable> offered) {
        offered.forEach(table -> table.writeTo(this::dataFrame));
    }

    @Override
    public boolean typesCommands() {
        return false;
    }

    Outcome outcome(String printed, Set<String> learners) {
        return new Outcome(
                signature.reworded(printed.strip()),
                signature.reworded(String.join("\n", verdicts)),
                notes,
                tables,
                folder.map(each -> each.path().toAbsolutePath().toString()).orElse(""),
                folder.map(OutputFolder::written).orElse(List.of()),
                DigestUtils.sha256Hex(tables.values().stream()
                        .map(file -> Provenance.sha256(Path.of(file)))
                        .collect(Collectors.joining())),
                report,
                learners);
    }
}
