import java.io.File;
import java.util.TreeSet;
import org.semanticweb.HermiT.Configuration;
import org.semanticweb.HermiT.Reasoner;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/** Prints a line for each ontology: its unsatisfiable classes, "inconsistent" or "undecided". */
public class Judge {
    public static void main(String[] paths) throws Exception {
        // HermiT's own command has no time limit, and some of Wine's additions would keep it for ever.
        Configuration settings = new Configuration();
        settings.individualTaskTimeout = 5000;
        for (String path : paths) {
            var ontology = OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(path));
            var reasoner = new Reasoner(settings, ontology);
            try {
                System.out.println(
                    reasoner.isConsistent() ? new TreeSet<>(reasoner.getUnsatisfiableClasses().getEntities()) : "inconsistent");
            } catch (TimeOutException error) {
                System.out.println("undecided");
            }
        }
    }
}
