// java -cp weka.jar WekaTimer.java METHOD MILLISECONDS FILE...: times ten-fold cross-validation. Prints JSON.
// It repeats on each file for that long and gives the fastest. The first file has longer, to warm the JVM up.
import java.lang.management.ManagementFactory;
import java.util.Random;
import java.util.StringJoiner;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.ConverterUtils.DataSource;

public class WekaTimer {
  static Classifier classifier(String method) throws Exception {
    return switch (method) {
      case "naive-bayes" -> new weka.classifiers.bayes.NaiveBayes();
      case "c45" -> new weka.classifiers.trees.J48();
      case "nbtree" -> new weka.classifiers.trees.NBTree();
      case "tan" -> Classifier.forName("weka.classifiers.bayes.BayesNet", Utils.splitOptions(
          "-D -Q weka.classifiers.bayes.net.search.local.TAN -- -S BAYES"
              + " -E weka.classifiers.bayes.net.estimate.SimpleEstimator -- -A 0.5"));
      default -> throw new IllegalArgumentException(method);
    };
  }

  /** Of this thread alone, so without the compiler and the garbage collector. */
  static double now() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e6;
  }

  public static void main(String[] arguments) throws Exception {
    StringJoiner times = new StringJoiner(", ", "[", "]");
    for (int i = 2; i < arguments.length; i++) {
      Instances data = DataSource.read(arguments[i]);
      data.setClassIndex(data.numAttributes() - 1);
      double fastest = Double.POSITIVE_INFINITY;
      double end = now() + Double.parseDouble(arguments[1]) * (i == 2 ? 6 : 1);
      for (int seed = 1; seed == 1 || now() < end; seed++) {
        double start = now();
        new Evaluation(data).crossValidateModel(classifier(arguments[0]), data, 10, new Random(seed));
        fastest = Math.min(fastest, now() - start);
      }
      times.add(Double.toString(fastest));
    }
    System.out.println(times);
  }
}
