package org.apache.hadoop.hive.metastore.client;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.minihms.ClusterMetaStoreForTests;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/**
 * Takes the place of Hive's class of this name, which would start metastores of its own, and points Hive's client tests
 * at the one that system properties name. It also runs them, and prints a line for each.
 */
public final class MetaStoreFactoryForTests {
    private MetaStoreFactoryForTests() {}

    public static List<Object[]> getMetaStores() {
        Configuration settings = MetastoreConf.newMetastoreConf();
        settings.set("fs.trash.interval", "30");
        return List.<Object[]>of(new Object[] {"Remote", new ClusterMetaStoreForTests(settings)});
    }

    public static void main(String[] classes) throws ClassNotFoundException {
        JUnitCore junit = new JUnitCore();
        junit.addListener(new RunListener() {
            @Override
            public void testFinished(Description test) {
                System.out.println("RAN " + name(test));
            }

            @Override
            public void testFailure(Failure failure) {
                System.out.println("FAILED " + name(failure.getDescription()) + " " + failure.getException());
                failure.getException().printStackTrace();
            }
        });
        for (String name : classes) {
            junit.run(Class.forName(MetaStoreFactoryForTests.class.getPackageName() + "." + name));
        }
        System.exit(0);
    }

    private static String name(Description test) {
        return test.getTestClass().getSimpleName() + "."
                + String.valueOf(test.getMethodName()).replace("[Remote]", "");
    }
}
